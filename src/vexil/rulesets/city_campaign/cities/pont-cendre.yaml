# Pont-Cendre, a small town for two or three armies and a few evenings. Copy this file to write your own city.
name: Pont-Cendre
gate: {sector: citadel, side: renegade, points: 6, scenario: Storm the walls}
blast: {sector: powder-mill, reaches: [cinder-yard, chapter-house, belfry]}
morale: {sector: chapter-house, falls_to: chaos, shakes: militia, effect: morale-penalty}
garrison: [colonist-list]
factions:
  ash-guard: {side: loyalist, tags: [militia, relief]}

effects:
  morale-penalty: {}
  colonist-list: {}
  spotters:
    name: Spotters
    text: Name one terrain piece. Enemy units in it get no cover in the first turn.
    plot: true
  salvage:
    name: Salvage
    text: One unit gets what you find, free, for this battle.
    roll: {sides: 3, table: [nothing, smoke grenades, a flamer]}
  fumes: {name: Fumes, text: Nobody sees further than 18 inches.}
  last-stand: {name: Last stand, text: The defenders pass their first morale test.}

# Borders follow from the shapes. After changing a shape, delete every `borders` line.
sectors:
  - id: north-gate
    name: Porte du Nord
    points: 1
    start_of: [ash-guard]
    borders: [belfry, tanneries]
    terrain: streets
    label: [190,150]
    shape: [[60,214], [84,120], [170,62], [290,56], [303,116], [292,148], [300,228], [227,212], [181,230]]
  - id: belfry
    name: Beffroi
    points: 2
    grants: [{effect: spotters}]
    borders: [north-gate, market, powder-mill]
    terrain: hill
    label: [416,146]
    shape: [[290,56], [400,34], [520,48], [530,71], [539,94], [547,117], [552,140], [554,164], [554,188],
      [552,212], [548,236], [446,227], [392,234], [300,228], [292,148], [303,116]]
  - id: tanneries
    name: Tanneries
    points: 1
    conditions: [fumes]
    borders: [north-gate, market, orchards]
    terrain: lanes
    label: [160,332]
    shape: [[60,214], [181,230], [227,212], [300,228], [291,313], [273,357], [262,442], [158,448],
      [126,429], [44,430], [30,320]]
  - id: market
    name: Halles
    points: 3
    colonists: true
    grants: [{effect: salvage}]
    borders: [belfry, tanneries, sluices, chapter-house]
    terrain: lanes
    label: [394,334]
    shape: [[300,228], [392,234], [446,227], [548,236], [542,260], [535,283], [527,307], [520,330],
      [514,352], [508,374], [503,396], [500,420], [423,417], [381,436], [262,442], [273,357], [291,313]]
  - id: orchards
    name: Vergers
    points: 1
    borders: [tanneries, sluices]
    terrain: park
    label: [166,534]
    shape: [[44,430], [126,429], [158,448], [262,442], [258,542], [280,593], [280,660], [160,640], [70,556]]
  - id: sluices
    name: Écluses
    points: 0
    reach: true
    borders: [market, orchards, esplanade]
    terrain: industry
    label: [386,550]
    shape: [[262,442], [381,436], [423,417], [500,420], [499,446], [500,474], [502,502], [506,530],
      [512,558], [521,587], [530,615], [540,640], [410,676], [280,660], [280,593], [258,542]]
  - id: powder-mill
    name: Poudrerie
    points: 2
    borders: [belfry, cinder-yard, chapter-house]
    terrain: industry
    label: [660,148]
    shape: [[520,48], [650,30], [770,52], [759,150], [765,192], [760,250], [657,237], [620,246], [548,236],
      [552,212], [554,188], [554,164], [552,140], [547,117], [539,94], [530,71]]
  - id: cinder-yard
    name: Cendrière
    points: 1
    start_of: [renegades]
    borders: [powder-mill, barracks]
    terrain: industry
    label: [852,170]
    shape: [[770,52], [880,70], [950,140], [968,232], [887,246], [844,241], [760,250], [765,192], [759,150]]
  - id: chapter-house
    name: Chapitre
    points: 2
    worth: [{tag: militia, points: 3}]
    works: 100
    borders: [market, powder-mill, barracks, esplanade]
    terrain: streets
    label: [640,348]
    shape: [[548,236], [620,246], [657,237], [760,250], [755,330], [742,368], [735,440], [664,426],
      [613,433], [500,420], [503,396], [508,374], [514,352], [520,330], [527,307], [535,283], [542,260]]
  - id: barracks
    name: Casernes
    points: 2
    borders: [cinder-yard, chapter-house, citadel]
    terrain: streets
    label: [864,346]
    shape: [[760,250], [844,241], [887,246], [968,232], [996,340], [980,450], [877,435], [836,449],
      [735,440], [742,368], [755,330]]
  - id: esplanade
    name: Esplanade
    points: 1
    colonists: true
    borders: [sluices, chapter-house, citadel]
    terrain: paved
    label: [640,548]
    shape: [[500,420], [613,433], [664,426], [735,440], [762,527], [752,576], [772,654], [660,672],
      [540,640], [530,615], [521,587], [512,558], [506,530], [502,502], [500,474], [499,446]]
  - id: citadel
    name: Citadelle
    points: 4
    works: 200
    colonists: true
    garrison: [last-stand]
    borders: [barracks, esplanade]
    terrain: paved
    label: [840,552]
    shape: [[735,440], [836,449], [877,435], [980,450], [946,570], [864,640], [772,654], [752,576], [762,527]]

# Only for the eye: no rule reads it.
scenery:
  - {kind: river, points: [[470,-40], [479,-24], [493,-2], [508,24], [520,48], [530,71], [539,94],
      [547,117], [552,140], [554,164], [554,188], [552,212], [548,236], [542,260], [535,283], [527,307],
      [520,330], [514,352], [508,374], [503,396], [500,420], [499,446], [500,474], [502,502], [506,530],
      [512,558], [521,587], [530,615], [540,640], [550,661], [561,680], [571,699], [580,720], [587,748],
      [592,780], [597,810], [600,830]], size: 24}
  - {kind: bridge, points: [[578,137], [526,142]], size: 11}
  - {kind: bridge, points: [[546,335], [496,320]], size: 11}
  - {kind: bridge, points: [[532,527], [481,538]], size: 11}
  - {kind: wall, points: [[980,450], [946,570], [864,640], [772,654]], size: 6}
  - {kind: building, points: [[850,456], [860,470], [877,475], [867,489], [866,507], [850,501], [834,507],
      [833,489], [823,475], [840,470]]}
  - {kind: building, points: [[617,276], [645,278], [645,270], [655,270], [654,279], [661,279], [665,283],
      [665,289], [661,292], [654,291], [653,300], [643,299], [644,291], [616,289]]}
  - {kind: tower, points: [[416,84]], size: 9}
  - {kind: building, points: [[360,261], [440,263], [440,283], [360,281]]}
  - {kind: basin, points: [[330,620]], size: 18}
  - {kind: basin, points: [[376,628]], size: 18}
  - {kind: caption, points: [[230,730]], size: 40, text: Pont-Cendre}
  - {kind: compass, points: [[960,680]], size: 40}
