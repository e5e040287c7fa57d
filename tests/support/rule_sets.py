"""Draws seeded rule sets from the table of options."""

from random import Random

from app.rules import read_options
from app.rules.house_rules import option_schemas


def random_options(seed):
    rng = Random(seed)
    return read_options({name: _value(schema, rng) for name, schema in option_schemas().items()})


def _value(schema, rng):
    if "properties" in schema:
        return {name: _value(each, rng) for name, each in schema["properties"].items() if rng.random() < 0.5}
    if schema["type"] == "integer":
        return rng.randint(schema["minimum"], schema["maximum"])
    return rng.choice(schema.get("enum", (False, True)))
