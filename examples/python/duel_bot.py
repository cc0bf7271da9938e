"""A bot that beats an easy one. It finds no routes: it heads for its enemy, and lets them come.

python duel_bot.py                          # three minutes on the duel map, saved as duel.qekr
python duel_bot.py http://localhost:8765    # or on a server, until Ctrl+C
"""

import sys

import qek

SIDESTEP_TICKS = 40
BEST_RANGE = 250
SAFE_RANGE = 70  # from its own blasts


def think(game: qek.View, me: qek.Player, rocket_speed: float) -> qek.Command:
    enemies = [other for other in game.players if other.id != me.id and other.is_alive]
    if not enemies or not me.is_alive:
        return qek.Command()
    enemy = min(enemies, key=lambda other: (other.position - me.position).length)

    # A rocket at the feet hurts even if it misses. Aim where they will be when it lands.
    distance = (enemy.position - me.eye).length
    drift = qek.Vec3(enemy.velocity.x, 0, enemy.velocity.z) * (distance / rocket_speed)
    shot = enemy.position + drift + (0, 4, 0) - me.eye
    hit = game.cast_ray(me.eye, shot)
    is_clear = hit is None or hit.distance > shot.length - 30

    goes_left = game.tick // SIDESTEP_TICKS % 3 == 0
    return qek.Command(
        *qek.aim_along(shot),
        forward=not is_clear or distance > BEST_RANGE,
        back=is_clear and distance < 2 * SAFE_RANGE,
        left=goes_left,
        right=not goes_left,
        jump=not is_clear and me.velocity.length < 100,
        fire=is_clear and distance > SAFE_RANGE and not enemy.is_immune,
    )


def rocket_speed_on(map: qek.Map) -> float:
    return map.rules["rocket_speed"] * map.rules["scale"]


def duel(seed: int = 1) -> qek.Sim:
    sim = qek.Sim("duel", seed, record=True)
    sim.edit("rule frag_limit 0\nrule time_limit 0")
    me = sim.join("python")
    sim.add_bot("easy")
    rocket_speed = rocket_speed_on(sim.map)
    for _ in range(180 * qek.TICKS_PER_SECOND):
        sim.step({me: think(sim, sim.player(me), rocket_speed)})
    return sim


def play_on(url: str) -> None:
    with qek.connect(url, name="python") as game:
        while True:
            game.step(think(game, game.me, rocket_speed_on(game.map)))
            for event in game.events:
                if event.kind == "killed" and event.other == game.me.id != event.player:
                    print("a frag!", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        play_on(sys.argv[1])
    else:
        ended = duel()
        ended.save_recording("duel.qekr")
        print(", ".join(f"{player.name} {player.frags}" for player in ended.players))
