"""Derives the OpenAPI schema from the TypedDicts that routes and sockets answer with."""

import operator
from functools import cache, reduce
from types import UnionType
from typing import Any, NotRequired, TypedDict, Union, get_args, get_origin, get_type_hints

import typing_extensions
from fastapi import FastAPI
from pydantic import TypeAdapter

from app.games.model.events import Event
from app.games.model.refusal import RefusalView
from app.games.views.wire import ServerFrame

_NAMED_UNIONS = {Event: "Event", ServerFrame: "ServerFrame"}


class Refused(TypedDict):
    error: RefusalView


@cache
def model_of(shape: Any) -> Any:
    """Rebuilds a type for Pydantic, which before Python 3.12 refuses the standard library's TypedDict."""
    origin, arguments = get_origin(shape), get_args(shape)
    if typing_extensions.is_typeddict(shape):
        fields = {
            name: model_of(hint) if name in shape.__required_keys__ else NotRequired[model_of(hint)]
            for name, hint in get_type_hints(shape).items()
        }
        model = typing_extensions.TypedDict(shape.__name__, fields)  # type: ignore[misc]
        model.__doc__ = shape.__doc__
        return model
    if origin in (Union, UnionType):
        union = reduce(operator.or_, map(model_of, arguments))
        name = _NAMED_UNIONS.get(shape)
        return typing_extensions.TypeAliasType(name, union) if name else union
    return origin[tuple(map(model_of, arguments))] if origin in (list, dict) else shape


REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": model_of(Refused), "description": "Refused; nothing changed"},
    503: {"model": model_of(Refused), "description": "The outcome is unknown; send the same request again"},
}


def install(app: FastAPI) -> None:
    """Adds the sockets' frames to the schema, as no route mentions them."""
    of_routes = app.openapi

    def with_frames() -> dict[str, Any]:
        frames = TypeAdapter(model_of(list[ServerFrame])).json_schema(
            ref_template="#/components/schemas/{model}"
        )
        document = of_routes()
        document["components"]["schemas"] = frames["$defs"] | document["components"]["schemas"]
        return document

    app.openapi = with_frames  # type: ignore[method-assign]
