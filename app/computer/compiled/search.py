"""Searches by best-first expectimax: the tree grows node by node, and the network values each new action.

All values are White's.
"""

import math
from typing import Annotated

from app.rules import CHANCE, WHITE

from .decisions import actor_of, list_actions
from .jit import compilable, copied
from .network import Activations, Network, discounted, evaluate, forget
from .play import chance_weight, play
from .position import (
    CARD_SLOTS,
    DO_PLAY,
    GAMBLE,
    MAX_ACTIONS,
    NOBODY,
    UNKNOWN,
    Actions,
    Position,
    subject_of,
    verb_of,
)
from .records import Array, Record

MAX_EDGES = 2_000_000
_MAX_NODES, _MAX_DEPTH = 250_000, 256
ANY = -1
# What the search finds behind some actions is carried over to the others. A player's actions get the share
# _SHARED. Chance's get the share of outcomes that are expanded, where the rest are weighted by _DOUBT.
_SHARED, _DOUBT = 0.5, 0.4
# An action that is this many log-odds behind the best gets a quarter of the best one's weight.
_SPREAD = 0.15
_EXPLORATION = 0.3
# Each of the root's actions gets this many visits times the square root of all, lest a sacrifice is missed.
_LEAST_AT_THE_ROOT = 0.2
# A card that now seems the worse choice still gets some visits.
_LEAST_GUESS = 0.02


class Edge(Record):
    action: Annotated[int, "i4"]
    # The node is 0 until the position after the action is expanded.
    node: Annotated[int, "i4"]
    visits: Annotated[int, "i4"]
    # `static` is the network's value, and `value` is the search's current one.
    static: Annotated[float, "f4"]
    value: Annotated[float, "f4"]
    # The weight says how likely the action is: by the dice, by the unseen cards, or as a player's choice.
    weight: Annotated[float, "f4"]
    # No further search can change the value.
    is_exact: Annotated[bool, "?"]


class Node(Record):
    position: Annotated[Position, Position]
    first_edge: Annotated[int, "i4"]
    end_edge: Annotated[int, "i4"]
    visits: Annotated[int, "i4"]
    value: Annotated[float, "f4"]
    actor: Annotated[int, "i1"]
    # A guess is a `gamble` with UNKNOWN cards, so it offers cards that its player may not hold.
    is_guess: Annotated[bool, "?"]
    is_exact: Annotated[bool, "?"]


class Tree(Record):
    network: Annotated[Network, Network]
    units: Annotated[Activations, Activations]
    discount: Annotated[float, "f8"]
    node_count: Annotated[int, "i8"]
    edge_count: Annotated[int, "i8"]
    trial: Annotated[Position, Position]
    actions: Annotated[Actions, Actions]
    following: Annotated[Actions, Actions]
    path: Annotated[Array, "i8", _MAX_DEPTH]
    nodes: Annotated[Array, Node, _MAX_NODES]
    edges: Annotated[Array, Edge, MAX_EDGES]


# Python passes the tree as an array of one. Passing the record would cost time in proportion to its size.
Trees = Annotated[Array, Tree]


@compilable
def _for(actor: int, value: float) -> float:
    return value if actor == WHITE else 1 - value


@compilable
def _odds(value: float) -> float:
    return (value + 1e-4) / (1 - value + 1e-4)


@compilable
def _carry_over(tree: Tree, node: Node) -> None:
    """Shifts the values of unexpanded actions by a share of what the search found behind the others.

    Most finds, such as a fork in the next turn, hold whatever is rolled or bought before it.
    """
    searched = static = expanded = unexpanded = 0.0
    for index in range(node.first_edge, node.end_edge):
        edge = tree.edges[index]
        if edge.node:
            weight = edge.weight if node.actor == CHANCE else edge.visits
            searched, static, expanded = (
                searched + weight * edge.value,
                static + weight * edge.static,
                expanded + weight,
            )
        elif not edge.is_exact:
            unexpanded += edge.weight
    if expanded and unexpanded:
        share = expanded / (expanded + _DOUBT * unexpanded) if node.actor == CHANCE else _SHARED
        factor = (_odds(searched / expanded) / _odds(static / expanded)) ** share
        for index in range(node.first_edge, node.end_edge):
            edge = tree.edges[index]
            if not edge.node and not edge.is_exact:
                edge.value = edge.static * factor / (edge.static * factor + 1 - edge.static)


@compilable
def _weigh_guesses(tree: Tree, node: Node) -> None:
    """Weights each action by the chance that it is the best of those that the hidden hand allows."""
    position, unseen = node.position, 0
    for card in range(CARD_SLOTS):
        unseen += position.unseen[card]
    left, done = 1.0, 0
    for _ in range(node.first_edge, node.end_edge):
        best = ANY
        for index in range(node.first_edge, node.end_edge):
            if not done >> (index - node.first_edge) & 1 and (
                best == ANY
                or _for(node.actor, tree.edges[index].value) > _for(node.actor, tree.edges[best].value)
            ):
                best = index
        done |= 1 << (best - node.first_edge)
        edge, lacks = tree.edges[best], 0.0
        if left and verb_of(edge.action) == DO_PLAY:
            copies, lacks = position.unseen[subject_of(edge.action)], 1.0
            for held in range(position.hands[node.actor, UNKNOWN]):
                lacks *= max(0, unseen - copies - held) / (unseen - held)
            unseen -= copies
        edge.weight, left = left * (1 - lacks), left * lacks


@compilable
def _update(tree: Tree, node: Node) -> None:
    _carry_over(tree, node)
    if node.is_guess:
        _weigh_guesses(tree, node)
    best = mean = 0.0
    all_exact, is_won = True, False
    for index in range(node.first_edge, node.end_edge):
        edge = tree.edges[index]
        all_exact &= edge.is_exact
        mean += edge.weight * edge.value
        value = _for(node.actor, edge.value)
        if value > best:
            best, is_won = value, edge.is_exact
    if node.actor == CHANCE or node.is_guess:
        node.value, node.is_exact = mean, all_exact
    else:
        node.is_exact = all_exact or (is_won and best > 0.98)
        node.value = _for(node.actor, best)


@compilable
def _expand(tree: Tree) -> None:
    """Expands the first free node, which already holds its position. `tree.actions` lists its actions."""
    node = tree.nodes[tree.node_count]
    tree.node_count += 1
    position = node.position
    node.first_edge, node.end_edge = tree.edge_count, tree.edge_count + tree.actions.count
    tree.edge_count, node.visits, node.actor = node.end_edge, 1, actor_of(position)
    is_gamble = position.pending[position.pending_count - 1].decision == GAMBLE
    node.is_guess = is_gamble and position.hands[node.actor, UNKNOWN] > 0
    best = total = 0.0
    for index in range(tree.actions.count):
        edge = tree.edges[node.first_edge + index]
        edge.action, edge.node, edge.visits = tree.actions.codes[index], 0, 0
        tree.trial = copied(position)
        play(tree.trial, edge.action, tree.following)
        value = evaluate(tree.network, tree.units, tree.trial, NOBODY)
        edge.is_exact = value in (0.0, 1.0)
        turns = tree.trial.turn_number - position.turn_number
        edge.static = edge.value = discounted(value, turns, tree.discount)
        best = max(best, _for(node.actor, edge.value))
    for index in range(node.first_edge, node.end_edge):
        edge = tree.edges[index]
        if node.actor == CHANCE:
            edge.weight = chance_weight(position, edge.action)
        else:
            behind = math.log(_odds(best) / _odds(_for(node.actor, edge.value)))
            edge.weight = 1 / (1 + behind / _SPREAD) ** 2
        total += edge.weight
    for index in range(node.first_edge, node.end_edge):
        tree.edges[index].weight /= total
    _update(tree, node)


@compilable
def _select(tree: Tree, node: Node) -> int:
    """Picks the edge to visit next: chance's by their weights, and a player's by PUCT."""
    value = node.value
    bonus = _EXPLORATION * math.sqrt(node.visits) * (4 * value * (1 - value) + 0.02)
    least = _LEAST_AT_THE_ROOT * math.sqrt(node.visits) - 1 if node.first_edge == 0 else 0
    best, best_score = ANY, -1.0
    for index in range(node.first_edge, node.end_edge):
        edge = tree.edges[index]
        if node.actor == CHANCE:
            score = edge.weight / (edge.visits + 1)
        elif node.is_guess:
            score = (edge.weight + _LEAST_GUESS) / (edge.visits + 1)
        else:
            score = _for(node.actor, edge.value) + bonus * edge.weight / (edge.visits + 1)
            score += edge.visits < least
        if score > best_score and not edge.is_exact:
            best, best_score = index, score
    return best


@compilable
def begin(trees: Trees, position: Position) -> None:
    """Begins a new search. The root is node 0, and its actions are the first edges."""
    tree = trees[0]
    tree.node_count = tree.edge_count = 0
    forget(tree.units)
    tree.nodes[0].position = copied(position)
    list_actions(position, tree.actions)
    _expand(tree)


@compilable
def grow(trees: Trees, evaluations: int, first: int) -> int:
    """Searches behind the root's edge `first`, or ANY. Returns the evaluations, or 0 if it can't go on."""
    tree = trees[0]
    before = int(tree.edge_count)
    while tree.edge_count < before + evaluations:
        is_full = tree.edge_count > MAX_EDGES - MAX_ACTIONS or tree.node_count == _MAX_NODES
        if is_full or (tree.nodes[0].is_exact if first == ANY else tree.edges[first].is_exact):
            return 0
        node, depth = tree.nodes[0], 0
        tree.path[0] = _select(tree, node) if first == ANY else first
        while tree.edges[tree.path[depth]].node:
            node = tree.nodes[tree.edges[tree.path[depth]].node]
            depth += 1
            if depth == _MAX_DEPTH:
                return 0
            tree.path[depth] = _select(tree, node)
        edge, child = tree.edges[tree.path[depth]], tree.nodes[tree.node_count]
        edge.node, child.position = tree.node_count, copied(node.position)
        play(child.position, edge.action, tree.actions)
        _expand(tree)
        for level in range(depth, -1, -1):
            edge = tree.edges[tree.path[level]]
            node, child = (
                tree.nodes[tree.edges[tree.path[level - 1]].node if level else 0],
                tree.nodes[edge.node],
            )
            turns = child.position.turn_number - node.position.turn_number
            edge.value = discounted(child.value, turns, tree.discount)
            edge.is_exact = child.is_exact
            edge.visits += 1
            node.visits += 1
            _update(tree, node)
    return int(tree.edge_count) - before


@compilable
def read_root(trees: Trees, numbers: Annotated[Array, "f8"]) -> int:
    """Writes the root's value, then each edge's action, value, visits and exactness. Returns the count."""
    tree = trees[0]
    numbers[0] = tree.nodes[0].value
    for index in range(tree.nodes[0].end_edge):
        edge, at = tree.edges[index], 1 + 4 * index
        numbers[at], numbers[at + 1] = edge.action, edge.value
        numbers[at + 2], numbers[at + 3] = edge.visits, edge.is_exact
    return 1 + 4 * int(tree.nodes[0].end_edge)
