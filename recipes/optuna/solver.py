"""A greedy mountain solver with two weights to tune: solver.py HEIGHT_WEIGHT LENGTH_WEIGHT."""

import sys

Cell = tuple[int, int]


def path_from(start: Cell, heights: dict[Cell, int]) -> list[Cell]:
    """The move that starts here and takes the first way down at each step."""
    path = [start]
    while (height := heights[path[-1]]) > 1:
        row, col = path[-1]
        neighbours = [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]
        lower = [cell for cell in neighbours if heights.get(cell) == height - 1]
        if not lower:
            break
        path.append(lower[0])
    return path


def main() -> None:
    height_weight, length_weight = map(float, sys.argv[1:])
    heights = {
        (row, col): int(height)
        for row, line in enumerate(sys.stdin, 1)
        for col, height in enumerate(line.split(), 1)
    }

    def appeal(path: list[Cell]) -> float:
        return height_weight * heights[path[0]] + length_weight * len(path)

    while paths := [path_from(cell, heights) for cell in heights if heights[cell] > 0]:
        for cell in max(paths, key=appeal):
            heights[cell] -= 1
            print(*cell)


if __name__ == "__main__":
    main()
