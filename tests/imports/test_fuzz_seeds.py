import pytest

from fuzz.targets import SEEDS


@pytest.mark.parametrize("target", SEEDS, ids=lambda target: target.__name__)
def test_every_seed_is_read_so_that_fuzzing_starts_past_the_refusals(target):
    seeds = list(SEEDS[target]())
    assert seeds
    for seed in seeds:
        target(seed)
