def game(rng):
    return {"setup": {"players": ["ana", "bob"]}, "options": {"goal": 60}}
