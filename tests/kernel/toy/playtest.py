def game(rng):
    return {"setup": {"players": ["ana", "bob"]}, "options": {"goal": 60}}


def answer(prompt, scene, rng):
    """Small bids, or a race would end too soon to show much."""
    return {"count": rng.randint(0, 3)} if prompt.do == "bid" else None
