"""M5: automatic pairing and support, as `auto_engage` plays them, in many trials at once.

Each choice takes the least of some integer keys, which pack what the rule compares above the unit's slot.
"""

from __future__ import annotations

import numpy as np

from vexil.tabletop.monte_carlo import Array

from ..state import Hour
from .field import DISORGANISED, ROUTED, Field


def pair_off(field: Field, hour: Hour, initiative: Array) -> tuple[Array, Array]:
    """Pairs the units. Returns each one's enemy, or its own slot if it has none, and the units left free."""
    slots, count = field.men.shape
    own, trials = np.arange(slots)[:, None], np.arange(count)
    foes = field.column(lambda unit: field.slots[hour.opponents.get(unit.name, unit.name)], -1)
    foes = np.where(foes < 0, own, foes).repeat(count, axis=1)
    busy = field.column(lambda unit: unit.name in hour.opponents or unit.name in hour.supports) > 0

    slot_bits, power_bits = slots.bit_length(), field.strongest.bit_length()
    slower = initiative.max() - initiative
    bits = slot_bits + power_bits + int(slower.max()).bit_length() + 1
    # Half the width is twice the speed.
    whole = np.int32 if bits < 31 else np.int64
    never = whole(1 << bits)
    power, place = field.power.astype(whole) << slot_bits, own.astype(whole)
    strongest = whole(field.strongest << slot_bits)
    pickers = (slower.astype(whole) << (slot_bits + power_bits)) + (strongest - power) + place
    pickers |= never * (busy | (field.state > DISORGANISED))
    targets = (field.state == ROUTED) * whole(1 << (slot_bits + power_bits)) + place
    targets |= never * (busy | (field.state > ROUTED))

    keys, mask = np.empty_like(power), (1 << slot_bits) - 1
    for _pair in range(field.size):
        first = pickers.min(axis=0)
        picker = first & mask
        np.subtract(power, power.take(picker * count + trials), out=keys)
        np.abs(keys, out=keys)
        keys += targets
        nearest = field.by_army(keys).min(axis=1)
        best = np.where(picker < field.size, nearest[1], nearest[0])
        picking = np.flatnonzero((first | best) < never)
        if not len(picking):
            break
        pair = picker[picking], best[picking] & mask
        for one, other in (pair, pair[::-1]):
            cells = one * count + picking
            foes.ravel()[cells] = other
            pickers.ravel()[cells] = targets.ravel()[cells] = never
    return foes, pickers < never


def count_supporters(field: Field, given: Array, foes: Array, spare: Array) -> Array:
    """M5, M7: each unit's supporters, counted up to the two that matter."""
    slots = np.arange(len(foes))[:, None]
    friends = field.by_army((foes != slots) & (field.state <= DISORGANISED))
    counts = field.by_army(np.minimum(given, 2).astype(np.int8).repeat(foes.shape[1], axis=1))
    left = field.by_army(spare).sum(axis=1)
    keys = field.by_army(field.power.astype(np.int64) * len(foes) + slots)
    for army in (0, 1):
        for supporters in (0, 1):
            trials = np.flatnonzero(left[army] > 0)
            wanting = friends[army][:, trials] & (counts[army][:, trials] == supporters)
            weakest = np.where(wanting, keys[army][:, trials], np.iinfo(np.int64).max)
            last = np.sort(weakest, axis=0)[left[army, trials] - 1, np.arange(len(trials))]
            joined = wanting & (weakest <= last)
            counts[army][:, trials] += joined
            left[army, trials] -= joined.sum(axis=0)
    return counts.reshape(foes.shape)
