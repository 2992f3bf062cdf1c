"""Runs one soup under all 262,144 B/S rules, and draws how full each leaves it.

In the picture a rule is a pixel: its row is the birth counts and its column the survival counts,
as binary numbers in which bit n stands for n neighbours. Conway's rule is at row 8, column 12.
"""

import argparse

import numpy as np

import simdlife


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", nargs="?", default="rule-space.png")
    parser.add_argument("--side", type=int, default=32, help="of the soup, which is a torus")
    parser.add_argument("--generations", type=int, default=256)
    arguments = parser.parse_args()
    side = arguments.side

    counts = ["".join(str(n) for n in range(9) if mask >> n & 1) for mask in range(512)]
    rules = [[f"B{birth}/S{survival}" for survival in counts] for birth in counts]
    soups = np.broadcast_to(simdlife.soup((side, side)), (512, 512, side, side))
    boards = simdlife.evolve(soups, arguments.generations, rule=rules, edge="wrap", threads=0)

    following = simdlife.step(boards, rule=rules, edge="wrap", threads=0)
    still = (following == boards).all(axis=(2, 3))
    dead = still & ~boards.any(axis=(2, 3))
    print(f"{dead.sum()} rules die out, {(still & ~dead).sum()} freeze, {(~still).sum()} go on")

    # The boards side by side, at a scale that shrinks each to a pixel.
    mosaic = boards.swapaxes(1, 2).reshape(512 * side, 512 * side)
    simdlife.Universe(mosaic).write(arguments.picture, scale=1 / side)
    print(f"wrote {arguments.picture}")


if __name__ == "__main__":
    main()
