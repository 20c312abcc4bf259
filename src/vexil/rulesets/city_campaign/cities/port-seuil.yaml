# Port-Seuil. The source's map is lost: the shapes, borders, colonists and most works are our reconstruction.
name: Port-Seuil
gate: {sector: palace, side: renegade, points: 10, scenario: final-assault}
blast: {sector: arsenal, reaches: [cadian-hq, hab-gamma, purification, emperor-mount]}
morale: {sector: cadian-hq, falls_to: chaos, shakes: cadian, effect: morale-penalty}
garrison: [colonist-list]

# These have Vexil's stock wording, which is translated. An effect of your own has a `name` and a `text`.
effects:
  laboratorium:
    roll: {sides: 6, table: [nothing, chem-inhalers, chem-inhalers, cameleoline, cameleoline, cybernetics]}
  artillery: {plot: true}
  geysers: {roll: {sides: 6, plus: 1}, plot: true}
  faith: {roll: {sides: 3}}
  underground: {}
  airborne: {}
  summon-slaanesh: {}
  summon-khorne: {}
  assassin: {}
  morale-penalty: {}
  night-fight: {}
  teleport-beacon: {}
  colonist-list: {}
  know-no-fear: {}
  clerk-militia: {}
  cadet-commissars: {}
  zealots: {}

# Borders follow from the shapes. After changing a shape, delete every `borders` line.
sectors:
  - id: purification
    name: Station d'épuration
    points: 0
    reach: true
    grants: [{effect: underground}]
    borders: [hab-gamma, hab-delta, arsenal]
    terrain: industry
    label: [1002,160]
    shape: [[915,52], [1020,36], [1128,62], [1117,83], [1108,105], [1102,128], [1098,150], [1097,171],
      [1100,191], [1105,212], [1112,236], [1046,241], [1000,228], [922,232], [926,145], [912,114]]
  - id: spaceport
    name: Complexe de l'Astroport
    points: 0
    works: 200
    start_of: [chaos-marines]
    reach: true
    grants: [{effect: airborne}]
    borders: [refinery, customs, generatorum]
    terrain: paved
    label: [1618,748]
    shape: [[1478,566], [1568,564], [1618,547], [1748,540], [1772,700], [1752,880], [1741,895], [1725,916],
      [1706,934], [1683,947], [1657,957], [1630,962], [1600,962], [1568,956], [1540,948], [1517,934],
      [1499,917], [1486,905], [1489,815], [1467,771], [1462,636]]
  - id: hab-alpha
    name: Hab-blocks Alpha
    points: 1
    borders: [cooperative, temple, orphanage]
    terrain: streets
    label: [120,596]
    shape: [[48,505], [122,524], [164,509], [214,520], [193,594], [206,629], [192,682], [116,692], [84,686],
      [38,690], [26,604]]
  - id: hab-beta
    name: Hab-blocks Beta
    points: 1
    borders: [crusade-boulevard, imperial-gardens, emperor-mount, laboratorium, cadian-hq]
    terrain: streets
    label: [594,334]
    shape: [[520,262], [593,243], [634,257], [700,244], [705,301], [684,337], [684,400], [625,413],
      [570,432], [522,455], [489,398], [492,370], [470,332]]
  - id: hab-gamma
    name: Hab-blocks Gamma
    points: 1
    borders: [purification, hab-delta, crusade-boulevard, arsenal, generatorum, chaplains-quay, cadian-hq]
    terrain: streets
    label: [1020,340]
    shape: [[868,246], [922,232], [1000,228], [1046,241], [1112,236], [1123,264], [1138,295], [1154,326],
      [1168,352], [1179,371], [1189,386], [1198,400], [1206,416], [1212,433], [1216,450], [1220,469],
      [1226,492], [1187,488], [1169,506], [1112,512], [1086,492], [1050,464], [1010,440], [973,422],
      [932,408], [884,398], [872,332], [876,302]]
  - id: hab-delta
    name: Hab-blocks Delta
    points: 1
    borders: [purification, hab-gamma, hab-epsilon, generatorum]
    terrain: streets
    label: [1250,200]
    shape: [[1128,62], [1250,58], [1368,88], [1384,177], [1372,234], [1380,318], [1298,320], [1250,346],
      [1168,352], [1154,326], [1138,295], [1123,264], [1112,236], [1105,212], [1100,191], [1097,171],
      [1098,150], [1102,128], [1108,105], [1117,83]]
  - id: hab-epsilon
    name: Hab-blocks Epsilon
    points: 1
    borders: [hab-delta, refinery, generatorum]
    terrain: streets
    label: [1482,208]
    shape: [[1368,88], [1480,92], [1580,140], [1632,226], [1587,267], [1548,285], [1492,330], [1449,333],
      [1430,318], [1380,318], [1372,234], [1384,177]]
  - id: crusade-boulevard
    name: Boulevard de la Grande Croisade
    points: 1
    borders: [hab-beta, hab-gamma, maccharius-avenue, chaplains-quay, execution-square, courthouse,
      cadian-hq, basilica]
    terrain: streets
    label: [790,452]
    shape: [[522,455], [570,432], [625,413], [684,400], [751,394], [821,393], [884,398], [932,408],
      [973,422], [1010,440], [1050,464], [1086,492], [1112,512], [1104,566], [1078,592], [1066,648],
      [1032,600], [990,562], [945,536], [896,520], [845,510], [792,508], [738,512], [686,524], [637,543],
      [592,570]]
  - id: maccharius-avenue
    name: Avenue Maccharius
    points: 1
    borders: [crusade-boulevard, imperial-gardens, cooperative, old-town, librarium, administratorum, theatre]
    terrain: streets
    label: [424,700]
    shape: [[368,905], [363,888], [356,863], [350,838], [346,813], [343,787], [342,762], [341,740],
      [342,719], [350,690], [368,646], [392,594], [420,548], [449,512], [482,481], [522,455], [592,570],
      [552,606], [520,650], [496,701], [484,762], [492,850], [505,925], [479,920], [455,916], [432,912],
      [409,908], [386,905]]
  - id: imperial-gardens
    name: Jardins Impériaux
    points: 1
    borders: [hab-beta, maccharius-avenue, cooperative, memorial-gardens, laboratorium, temple]
    terrain: park
    label: [386,428]
    shape: [[282,340], [338,318], [386,318], [416,328], [470,332], [492,370], [489,398], [522,455],
      [482,481], [449,512], [420,548], [374,523], [342,530], [268,498], [266,439], [281,406]]
  - id: emperor-mount
    name: Mont Empereur
    points: 1
    grants: [{effect: artillery}]
    borders: [hab-beta, arsenal, laboratorium]
    terrain: hill
    label: [614,150]
    shape: [[512,70], [604,34], [722,44], [717,139], [704,166], [700,244], [634,257], [593,243], [520,262],
      [506,177], [524,143]]
  - id: refinery
    name: Raffinerie
    points: 1
    conditions: [night-fight]
    borders: [spaceport, hab-epsilon, generatorum]
    terrain: industry
    label: [1614,432]
    shape: [[1492,330], [1548,285], [1587,267], [1632,226], [1716,290], [1762,410], [1748,540], [1618,547],
      [1568,564], [1478,566], [1475,461], [1493,409]]
  - id: customs
    name: Douane
    points: 1
    borders: [spaceport, generatorum, chaplains-quay]
    terrain: industry
    label: [1374,752]
    shape: [[1266,622], [1354,638], [1396,626], [1462,636], [1467,771], [1489,815], [1486,905], [1440,884],
      [1320,900], [1282,912], [1278,885], [1272,849], [1266,809], [1262,770], [1262,733], [1265,695],
      [1268,658]]
  - id: cooperative
    name: Coopérative
    points: 1
    borders: [hab-alpha, maccharius-avenue, imperial-gardens, temple, theatre]
    terrain: lanes
    label: [292,600]
    shape: [[214,520], [268,498], [342,530], [374,523], [420,548], [392,594], [368,646], [350,690],
      [275,681], [241,687], [192,682], [206,629], [193,594]]
  - id: old-town
    name: Vieille Ville
    points: 1
    borders: [maccharius-avenue, theatre, orphanage]
    terrain: lanes
    label: [204,938]
    shape: [[70,872], [113,854], [138,861], [196,846], [246,837], [279,846], [350,838], [356,863],
      [363,888], [368,905], [355,909], [346,917], [338,928], [331,942], [325,959], [318,978], [308,999],
      [297,1022], [282,1040], [262,1052], [238,1060], [214,1062], [192,1056], [171,1043], [150,1030],
      [129,1019], [109,1007], [92,992], [79,973], [68,951], [62,930], [62,908], [67,887]]
  - id: librarium
    name: Librarium
    points: 1
    colonists: true
    borders: [maccharius-avenue, palace-square, administratorum]
    terrain: streets
    label: [596,862]
    shape: [[505,925], [492,850], [484,762], [690,795], [712,915], [701,918], [686,923], [668,928],
      [648,935], [626,943], [600,946], [570,942], [536,933]]
  - id: palace-square
    name: Place du Palais
    points: 1
    works: 100
    colonists: true
    borders: [librarium, execution-square, administratorum, courthouse, commissariat, palace, basilica]
    terrain: paved
    label: [798,846]
    shape: [[712,915], [690,795], [728,716], [798,694], [868,716], [906,795], [886,915]]
  - id: arsenal
    name: Arsenal
    points: 2
    borders: [purification, hab-gamma, emperor-mount, cadian-hq]
    terrain: industry
    label: [814,152]
    shape: [[722,44], [820,30], [915,52], [912,114], [926,145], [922,232], [868,246], [785,255], [760,240],
      [700,244], [704,166], [717,139]]
  - id: generatorum
    name: Generatorum
    points: 2
    grants: [{effect: geysers}]
    borders: [spaceport, hab-gamma, hab-delta, hab-epsilon, refinery, customs, chaplains-quay]
    terrain: industry
    label: [1356,484]
    shape: [[1168,352], [1250,346], [1298,320], [1380,318], [1430,318], [1449,333], [1492,330], [1493,409],
      [1475,461], [1478,566], [1462,636], [1396,626], [1354,638], [1266,622], [1259,587], [1248,552],
      [1236,520], [1226,492], [1220,469], [1216,450], [1212,433], [1206,416], [1198,400], [1189,386],
      [1179,371]]
  - id: chaplains-quay
    name: Quai aux Chapelains
    points: 2
    borders: [hab-gamma, crusade-boulevard, customs, generatorum, commissariat, basilica]
    terrain: streets
    label: [1170,690]
    shape: [[1112,512], [1169,506], [1187,488], [1226,492], [1236,520], [1248,552], [1259,587], [1266,622],
      [1268,658], [1265,695], [1262,733], [1262,770], [1266,809], [1272,849], [1278,885], [1282,912],
      [1240,896], [1120,900], [1085,915], [1092,850], [1096,770], [1086,705], [1066,648], [1078,592],
      [1104,566]]
  - id: execution-square
    name: Place de l'Exécution
    points: 2
    grants: [{effect: summon-khorne, tag: summoner}]
    borders: [crusade-boulevard, palace-square, courthouse, basilica]
    terrain: paved
    label: [868,594]
    shape: [[792,508], [845,510], [896,520], [945,536], [990,562], [868,716], [798,694]]
  - id: administratorum
    name: Administratorum
    points: 2
    colonists: true
    garrison: [clerk-militia]
    borders: [maccharius-avenue, librarium, palace-square, courthouse]
    terrain: streets
    label: [600,714]
    shape: [[484,762], [496,701], [520,650], [552,606], [592,570], [728,716], [690,795]]
  - id: memorial-gardens
    name: Jardins du Souvenir
    points: 3
    borders: [imperial-gardens, laboratorium, temple]
    terrain: park
    label: [222,244]
    shape: [[84,322], [104,232], [172,160], [246,142], [322,112], [323,215], [336,258], [338,318],
      [282,340], [219,341], [187,326]]
  - id: courthouse
    name: Palais de Justice
    points: 3
    borders: [crusade-boulevard, palace-square, execution-square, administratorum]
    terrain: streets
    label: [722,596]
    shape: [[592,570], [637,543], [686,524], [738,512], [792,508], [798,694], [728,716]]
  - id: laboratorium
    name: Laboratorium
    points: 4
    grants: [{effect: laboratorium}]
    borders: [hab-beta, imperial-gardens, emperor-mount, memorial-gardens]
    terrain: streets
    label: [424,206]
    shape: [[322,112], [410,72], [512,70], [524,143], [506,177], [520,262], [470,332], [416,328], [386,318],
      [338,318], [336,258], [323,215]]
  - id: commissariat
    name: Commissariat
    points: 4
    works: 100
    colonists: true
    garrison: [cadet-commissars]
    borders: [palace-square, chaplains-quay, basilica]
    terrain: streets
    label: [994,864]
    shape: [[906,795], [1096,770], [1092,850], [1085,915], [1065,923], [1037,933], [1010,940], [986,941],
      [962,938], [940,934], [919,928], [899,920], [886,915]]
  - id: palace
    name: Palais Impérial
    points: 6
    works: 300
    colonists: true
    conditions: [teleport-beacon]
    garrison: [know-no-fear]
    borders: [palace-square]
    terrain: paved
    label: [799,1032]
    shape: [[712,915], [714,950], [650,964], [664,996], [694,1004], [704,1052], [684,1084], [724,1112],
      [752,1092], [778,1102], [799,1142], [820,1102], [846,1092], [874,1112], [914,1084], [894,1052],
      [904,1004], [934,996], [948,964], [884,950], [886,915]]
  - id: temple
    name: Temple de Notre-Dame des Martyrs
    points: 2
    worth: [{tag: sisters, points: 4}]
    start_of: [sisters]
    grants: [{effect: faith, tag: sisters}]
    borders: [hab-alpha, imperial-gardens, cooperative, memorial-gardens]
    terrain: streets
    label: [164,440]
    shape: [[84,322], [187,326], [219,341], [282,340], [281,406], [266,439], [268,498], [214,520],
      [164,509], [122,524], [48,505], [44,420]]
  - id: cadian-hq
    name: QG du 90ème Cadian
    points: 4
    worth: [{tag: guard, points: 2}]
    works: 100
    start_of: [cadian-90th]
    borders: [hab-beta, hab-gamma, crusade-boulevard, arsenal]
    terrain: streets
    label: [784,342]
    shape: [[700,244], [760,240], [785,255], [868,246], [876,302], [872,332], [884,398], [821,393],
      [751,394], [684,400], [684,337], [705,301]]
  - id: theatre
    name: Théâtre
    points: 2
    worth: [{tag: chaos, points: 4}]
    colonists: true
    grants: [{effect: summon-slaanesh, tag: summoner}]
    borders: [maccharius-avenue, cooperative, old-town, orphanage]
    terrain: lanes
    label: [268,786]
    shape: [[192,682], [241,687], [275,681], [350,690], [342,719], [341,740], [342,762], [343,787],
      [346,813], [350,838], [279,846], [246,837], [196,846], [206,796], [185,765]]
  - id: basilica
    name: Basilica Imperius Dominatus
    points: 2
    worth: [{tag: chaos, points: 4}]
    colonists: true
    garrison: [zealots]
    borders: [crusade-boulevard, palace-square, chaplains-quay, execution-square, commissariat]
    terrain: streets
    label: [994,708]
    shape: [[990,562], [1032,600], [1066,648], [1086,705], [1096,770], [906,795], [868,716]]
  - id: orphanage
    name: Hôtel des Orphelins
    points: 2
    worth: [{side: renegade, points: 4}]
    grants: [{effect: assassin, side: loyalist}]
    borders: [hab-alpha, old-town, theatre]
    terrain: lanes
    label: [122,772]
    shape: [[38,690], [84,686], [116,692], [192,682], [185,765], [206,796], [196,846], [138,861], [113,854],
      [70,872], [44,800], [56,748]]

# Only for the eye: no rule reads it.
scenery:
  - {kind: water, points: [[-90,820], [0,846], [36,850], [70,872], [67,887], [62,908], [62,930], [68,951],
      [79,973], [92,992], [109,1007], [129,1019], [150,1030], [171,1043], [192,1056], [214,1062],
      [238,1060], [262,1052], [282,1040], [297,1022], [308,999], [318,978], [325,959], [331,942], [338,928],
      [346,917], [355,909], [368,905], [386,905], [409,908], [432,912], [455,916], [479,920], [505,925],
      [536,933], [570,942], [600,946], [626,943], [648,935], [668,928], [686,923], [701,918], [712,915],
      [714,950], [650,964], [664,996], [694,1004], [704,1052], [684,1084], [724,1112], [752,1092],
      [778,1102], [799,1142], [820,1102], [846,1092], [874,1112], [914,1084], [894,1052], [904,1004],
      [934,996], [948,964], [884,950], [886,915], [899,920], [919,928], [940,934], [962,938], [986,941],
      [1010,940], [1037,933], [1065,923], [1085,915], [1120,900], [1240,896], [1282,912], [1320,900],
      [1440,884], [1486,905], [1499,917], [1517,934], [1540,948], [1568,956], [1600,962], [1630,962],
      [1657,957], [1683,947], [1706,934], [1725,916], [1741,895], [1752,880], [1800,858], [1900,820],
      [1900,1330], [-90,1330]]}
  - {kind: river, points: [[1240,-50], [1190,-10], [1178,3], [1161,20], [1143,41], [1128,62], [1117,83],
      [1108,105], [1102,128], [1098,150], [1097,171], [1100,191], [1105,212], [1112,236], [1123,264],
      [1138,295], [1154,326], [1168,352], [1179,371], [1189,386], [1198,400], [1206,416], [1212,433],
      [1216,450], [1220,469], [1226,492], [1236,520], [1248,552], [1259,587], [1266,622], [1268,658],
      [1265,695], [1262,733], [1262,770], [1266,809], [1272,849], [1278,885], [1282,912], [1284,926],
      [1285,932], [1286,933], [1286,934]], size: 26}
  - {kind: water, points: [[430,492], [442,480], [456,470], [471,458], [482,452], [481,462], [474,478],
      [462,494], [448,508], [434,518], [424,520], [424,508]]}
  - {kind: water, points: [[1150,838], [1184,836], [1186,906], [1152,908]]}
  - {kind: water, points: [[1334,833], [1360,830], [1370,903], [1344,906]]}
  - {kind: water, points: [[1392,825], [1418,822], [1428,895], [1402,898]]}
  - {kind: road, points: [[436,912], [430,887], [422,851], [415,810], [414,770], [420,730], [431,688],
      [445,648], [462,612], [481,582], [504,556], [529,532], [557,512], [589,494], [623,479], [661,467],
      [700,458], [744,453], [791,452], [838,454], [880,458], [915,465], [946,475], [974,488], [1000,502],
      [1025,520], [1047,542], [1068,563], [1088,580], [1106,591], [1123,598], [1140,603], [1160,606],
      [1187,606], [1218,603], [1246,599], [1266,596]], size: 15}
  - {kind: road, points: [[1266,596], [1380,584], [1470,600], [1560,600]], size: 11}
  - {kind: rail, points: [[1722,-40], [1706,-12], [1683,29], [1659,73], [1640,110], [1629,136], [1622,158],
      [1615,178], [1604,200], [1587,226], [1567,254], [1546,282], [1530,310], [1519,337], [1511,363],
      [1505,390], [1500,420], [1497,453], [1496,489], [1495,526], [1492,560], [1484,591], [1474,621],
      [1463,650], [1456,680], [1453,711], [1452,743], [1452,773], [1452,800], [1453,824], [1454,846],
      [1455,863], [1456,876]]}
  - {kind: road, points: [[-40,294], [50,312], [84,322]], size: 8}
  - {kind: road, points: [[722,44], [734,-30]], size: 8}
  - {kind: road, points: [[1748,540], [1840,520]], size: 8}
  - {kind: road, points: [[-40,708], [38,690]], size: 8}
  - {kind: road, points: [[322,112], [290,50], [276,-30]], size: 8}
  - {kind: bridge, points: [[1124,157], [1072,155]], size: 11}
  - {kind: bridge, points: [[1161,283], [1115,307]], size: 11}
  - {kind: bridge, points: [[1231,409], [1182,427]], size: 11}
  - {kind: bridge, points: [[1232,599], [1290,593]], size: 14}
  - {kind: bridge, points: [[1288,766], [1236,769]], size: 11}
  - {kind: wall, points: [[712,915], [714,950], [650,964], [664,996], [694,1004], [704,1052], [684,1084],
      [724,1112], [752,1092], [778,1102], [799,1142], [820,1102], [846,1092], [874,1112], [914,1084],
      [894,1052], [904,1004], [934,996], [948,964], [884,950], [886,915]], size: 6}
  - {kind: wall, points: [[1110,902], [1106,962]], size: 9}
  - {kind: wall, points: [[1216,898], [1218,976]], size: 9}
  - {kind: wall, points: [[1328,900], [1338,970]], size: 9}
  - {kind: wall, points: [[1386,892], [1397,972]], size: 9}
  - {kind: wall, points: [[1444,886], [1453,950]], size: 9}
  - {kind: wall, points: [[1548,952], [1530,1030], [1420,1062], [1340,1056]], size: 7}
  - {kind: tower, points: [[1336,1056]], size: 9}
  - {kind: wall, points: [[1010,942], [1040,1020], [1150,1056], [1220,1054]], size: 7}
  - {kind: tower, points: [[1224,1054]], size: 9}
  - {kind: wall, points: [[318,984], [372,1000], [404,978]], size: 5}
  - {kind: building, points: [[861,989], [737,989], [737,935], [754,935], [754,972], [844,972], [844,935],
      [861,935]]}
  - {kind: tower, points: [[799,936]], size: 15}
  - {kind: tower, points: [[798,756]], size: 11}
  - {kind: ring, points: [[798,756]], size: 27}
  - {kind: building, points: [[133,360], [171,357], [170,346], [184,345], [184,356], [194,355], [200,360],
      [200,367], [195,373], [186,373], [186,385], [173,386], [172,374], [134,377]]}
  - {kind: building, points: [[954,653], [973,628], [966,622], [973,613], [980,619], [985,613], [991,611],
      [996,615], [996,622], [992,628], [999,634], [992,643], [985,637], [965,662]]}
  - {kind: building, points: [[786,258], [794,269], [807,273], [799,284], [799,298], [786,294], [773,298],
      [773,284], [765,273], [778,269]]}
  - {kind: building, points: [[386,114], [454,99], [462,138], [452,141], [446,112], [399,122], [405,151],
      [394,153]]}
  - {kind: building, points: [[724,659], [772,644], [780,669], [772,671], [767,654], [734,664], [740,682],
      [732,684]]}
  - {kind: building, points: [[825,662], [840,667], [835,682], [820,677]]}
  - {kind: building, points: [[250,718], [255,705], [270,699], [285,705], [290,718], [290,724], [250,724]]}
  - {kind: building, points: [[590,608], [627,649], [602,672], [596,665], [615,649], [589,621], [571,637],
      [565,631]]}
  - {kind: building, points: [[530,788], [593,798], [590,812], [527,802]]}
  - {kind: building, points: [[974,797], [1043,789], [1046,815], [1038,816], [1036,798], [983,804],
      [985,822], [977,823]]}
  - {kind: building, points: [[1157,572], [1178,569], [1177,562], [1185,561], [1186,567], [1191,566],
      [1195,568], [1196,573], [1193,576], [1188,577], [1189,583], [1181,585], [1180,578], [1158,582]]}
  - {kind: building, points: [[757,53], [777,53], [775,99], [755,99]]}
  - {kind: building, points: [[790,53], [810,53], [808,99], [788,99]]}
  - {kind: building, points: [[823,53], [843,53], [841,99], [821,99]]}
  - {kind: building, points: [[856,53], [876,53], [874,99], [854,99]]}
  - {kind: basin, points: [[966,78]], size: 18}
  - {kind: basin, points: [[1010,78]], size: 18}
  - {kind: basin, points: [[1054,78]], size: 18}
  - {kind: tower, points: [[1600,312]], size: 15}
  - {kind: tower, points: [[1636,300]], size: 15}
  - {kind: tower, points: [[1612,347]], size: 15}
  - {kind: tower, points: [[1648,335]], size: 15}
  - {kind: tower, points: [[1684,323]], size: 15}
  - {kind: tower, points: [[1660,370]], size: 15}
  - {kind: tower, points: [[1696,358]], size: 15}
  - {kind: building, points: [[1276,384], [1379,370], [1384,400], [1281,414]]}
  - {kind: tower, points: [[1408,384]], size: 12}
  - {kind: tower, points: [[1440,380]], size: 12}
  - {kind: runway, points: [[1520,880], [1730,838]], size: 24}
  - {kind: runway, points: [[1716,590], [1728,900]], size: 20}
  - {kind: ring, points: [[1546,650]], size: 32}
  - {kind: ring, points: [[1630,626]], size: 40}
  - {kind: ring, points: [[1630,626]], size: 22}
  - {kind: ring, points: [[1546,650]], size: 16}
  - {kind: ring, points: [[1610,918]], size: 22}
  - {kind: building, points: [[1498,726], [1520,724], [1526,814], [1504,816]]}
  - {kind: building, points: [[1335,659], [1399,663], [1397,693], [1388,693], [1389,672], [1343,668],
      [1342,689], [1333,689]]}
  - {kind: tower, points: [[614,84]], size: 7}
  - {kind: tower, points: [[268,170]], size: 10}
  - {kind: ring, points: [[268,170]], size: 20}
  - {kind: caption, points: [[1500,1158]], size: 62, text: Port-Seuil}
  - {kind: caption, points: [[1500,1194]], size: 21, text: Seuil IV}
  - {kind: compass, points: [[500,1100]], size: 58}
