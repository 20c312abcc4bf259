"""The words that tell a list's other lines from its units. Each pattern is for text made `plain`."""

from __future__ import annotations

import re


def _any_of(words: str, before: str = "", after: str = "") -> re.Pattern[str]:
    # A comma with no space after it belongs to a pattern, as in `{1,2}`.
    choices = re.sub(r",\s+", "|", words)
    return re.compile(f"{before}(?:{choices}){after}")


_NUMBERED = r"(?: [0-9]{1,2}| [a-z])?(?: attachee)?"
_MORE = r"(?: .*)?"

# Headings that no unit is called.
SECTION = _any_of(
    """(?:epic |attached |unattached )?(?:characters?|heroes), epic hero, leaders, lords, battleline, core,
    special, rare, hq, troops, elites?, fast attack, heavy support, lords? of war, flyers, fortifications,
    dedicated transports?, others?(?: datasheets)?, allied, allies, mercenaries, attached unit, attached,
    units, auxiliary, auxiliaries, regiments? of renown, regiments, behemoths?, configuration, army roster,
    (?:faction )?terrain, endless spells(?: invocations)?, core battalions, sub ?totals?,
    personnages?, heros epiques?, seigneurs, ligne, bases?, speciales?, rares, qg, troupes, attaque rapide,
    soutien, transports? assignes?, autres(?: fiches techniques)?, allie(?:e?s), attachees?, unites,
    auxiliaires, regiments? de renom, terrain de faction, sous total,
    personaggi, eroi(?: epici)?, linea(?: di battaglia)?, truppe(?: base)?, speciali, trasporti \\w+,
    altre schede tecniche, alleat[ei], associat[ae], ausiliarie, reggimenti di \\w+, subtotale,
    charaktermodelle, linientruppen, ange(?:schlossene|gliederte) \\w+, (?:weitere|andere) datenblatter,
    verbundete einheiten, unidad(?:es)? acopladas?, personajes, linea de batalla,
    transportes \\w+, otras hojas de datos""",
    before=r"(?:(?:unites?|unita)(?: [0-9]{1,2})? (?:de |di )?)?",
    after=f"(?: units)?{_NUMBERED}",
)
REGIMENT = _any_of(
    """general s regiment, regiment du general, reggimento del generale, regiment des generals,
    regimiento del general, roster regiment, (?:regiment|reggimento|regimiento) [0-9]{1,2}"""
)
# Headings that a plain list may also give to a unit.
KIND = _any_of(
    """infantry, cavalry, mounted, beasts?, monsters?, vehicles?, artillery, war machines, swarms?, aircraft,
    hero, leader, infanterie, cavalerie, montes, betes, monstres, vehicules?, artillerie, heros,
    machines de guerre, fanteria, cavalleria, bestie, mostri, veicoli, artiglieria, macchine da guerra"""
)
TERRAIN = re.compile(r"\b(?:terrain|terreno|gelande)\b")
TOTAL = _any_of(
    """(?:grand |army |list |roster )?totale?(?: army| de l armee| armee| des| dei| dell esercito)?,
    army(?= points), points d armee, punti (?:totali|esercito), points? totaux, gesamt(?:punkte)?, summe""",
    after="(?: points| pts| punti| cost)?",
)
# The points of the unit that is named some lines above.
COST = _any_of("(?:points? |unit )?cost, points, pts, cout(?: en points)?, costo(?: in punti)?, punti")
BATTLE_SIZE = _any_of(
    """combat patrol, incursion, strike force, onslaught, patrouille(?: de combat)?, force de frappe,
    offensive, pattuglia(?: da combattimento)?, incursione, forza d (?:attacco|assalto), assalto,
    einsatzverband, ansturm, angriffstrupp, scharmutzel, kampfpatrouille, fuerza de (?:choque|incursion),
    patrulla de combate"""
)
# What the army pays for beside its units.
ARMY_COST = _any_of(
    """(?:spell|prayer|manifestation) lores?, battle formation, grand alliance, domaines? des? \\w+,
    formation de bataille, grande alliance, sapere d\\w+ \\w+, formazione di battaglia, grande alleanza""",
    after=_MORE,
)
UPGRADE = _any_of(
    """e, (?:\\w+ )?enhancements?(?: .*)?, upgrades?, wargear, weapons?, relics?,
    art[ei]facts?(?: of power)?, \\w+ traits?,
    options?, (?:optimis|amelior)ations?(?: .*)?, equipements?, armes, potenziament[oi],
    miglioramenti, equipaggiamento, armi, verbesserung(?:en)?, aufwertung(?:en)?, mejoras?"""
)
FACTION = _any_of(
    "(?:army )?factions?(?: keywords?| used| utilisees?| principale)?, allegiance, allegeance,"
    " fazione, fraktion"
)
ARMY_NAME = _any_of("(?:army|list|roster) name, nom de (?:l armee|la liste|liste), nome (?:della )?lista")
# What stands before a colon in a line about the army or the unit above, whatever number follows.
SETTING = _any_of(
    """drops?, wounds, allies, auxiliaries, reinforced(?: units)?, (?:number of )?(?:units|models),
    reinforcement points, assassination, bring it down, no prisoners, abhor the witch,
    battle size.*, (?:points? )?limit, detachments?(?: \\w+)?, secondary, player(?: name)?, team(?: name)?,
    app, data, (?:\\w+ )?version, date, round, cp, command points, power level, categories, rules,
    abilities, attached (?:as|to), battlefield role, battle tactics? cards, (?:\\w+ )*keywords?,
    deploiements?, blessures, pv, auxiliaires, nombre d \\w+, figurines, limite(?: de points| punti)?,
    format, detachements?, joueur, attachee en tant que, secondaires?, assassinat, abattez le,
    ferite, schieramenti, distaccamento, giocatore, modelli, angeschlossen als"""
)
# Lines that only ever stand above the units, or below them all.
PREAMBLE = _any_of("general s handbook, manuel du general, prontuario del generale, drops", after=_MORE)
SIGNATURE = _any_of(
    """(?:created|exported|generated|made) (?:with|by|from), (?:cree|exporte|genere)e? (?:avec|par),
    (?:creat|esportat|generat)[oa] con, exportiert mit, erstellt mit, https?, url""",
    after=_MORE,
)
ARMY = re.compile(r"\b(?:army|list|roster|armee|liste|esercito|armata|lista)\b")
# What a list is for, as its title says: `Game 2`, `Ana vs Bob`.
OCCASION = re.compile(
    r"\b(?:game|round|battle|match|mission|week|turn|partie|ronde|bataille|semaine|partita|turno"
    r"|battaglia|missione|settimana) (?:n[or]? )?[0-9]+\b|. vs ."
)
_WARLORD = "warlord, general, seigneur de guerre, sdg, signore della guerra, generale, kriegsherr"
WARLORD = _any_of(_WARLORD)
# What a unit does in its army, which is no part of its name.
DUTY = _any_of(f"{_WARLORD}, leader, leading, support, reserves?, meneur, appui, unite menee?, riserv[ae]")
COMMAND = re.compile(r"bearer|musician|banner|etendard|musicien|alfiere|musico")
SQUAD_LEADER = re.compile(
    r"\b(?:sergeant|serge?nte?|champion|campione|leader|superior|superieure|exarch|exarque|esarca|nob"
    r"|boss|kapo|kaptin|prime|alpha|princeps|justicar|sybarite|theyn|watchmaster|shas ui|shas vre|chef|capo)$"
    r"|^(?:sergente?|champion|campione|chef|capo|exarque|esarca) "
)
