"""Derives the OpenAPI schema from the TypedDicts that routes and sockets answer with."""

import asyncio
import operator
from functools import cache, reduce
from types import GenericAlias, UnionType
from typing import Any, NotRequired, TypedDict, Union, get_args, get_origin, get_type_hints

import msgspec
import typing_extensions
from fastapi import FastAPI, Request, Response
from pydantic import TypeAdapter
from starlette.routing import Route

from app.games.model.events import Event
from app.games.model.refusal import RefusalView
from app.games.views.wire import ServerFrame

_NAMED_UNIONS = {Event: "Event", ServerFrame: "ServerFrame"}
_REFERENCE = "#/components/schemas/{model}"
# The keys are the shapes that routes have named so far.
_shapes: dict[type, None] = {}

Responses = dict[int | str, dict[str, Any]]


class Refused(TypedDict):
    error: RefusalView


@cache
def _model_of(shape: Any) -> Any:
    """Rebuilds a type for Pydantic, which before Python 3.12 refuses the standard library's TypedDict."""
    origin, arguments = get_origin(shape), get_args(shape)
    if typing_extensions.is_typeddict(shape):
        fields = {
            name: _model_of(hint) if name in shape.__required_keys__ else NotRequired[_model_of(hint)]
            for name, hint in get_type_hints(shape).items()
        }
        model = typing_extensions.TypedDict(shape.__name__, fields)  # type: ignore[misc]
        model.__doc__ = shape.__doc__
        return model
    if origin in (Union, UnionType):
        union = reduce(operator.or_, map(_model_of, arguments))
        name = _NAMED_UNIONS.get(shape)
        return typing_extensions.TypeAliasType(name, union) if name else union
    return origin[tuple(map(_model_of, arguments))] if origin in (list, dict) else shape


def answering(shape: type, status: int | str = 200, **about: str) -> Responses:
    """Documents a route's answer. `response_model` would build validators at every start, for nothing."""
    _shapes[shape] = None
    content = {"application/json": {"schema": {"$ref": _REFERENCE.format(model=shape.__name__)}}}
    return {status: {"content": content, **about}}


REFUSALS = answering(Refused, "4XX", description="Refused; nothing changed") | answering(
    Refused, 503, description="The outcome is unknown; send the same request again"
)


def install(app: FastAPI) -> None:
    """Adds the routes' answers and the sockets' frames to the schema, when it is first asked for."""
    of_routes = app.openapi

    @cache
    def with_answers() -> dict[str, Any]:
        everything: Any = GenericAlias(tuple, tuple(map(_model_of, (*_shapes, ServerFrame))))
        schemas = TypeAdapter(everything).json_schema(ref_template=_REFERENCE, mode="serialization")["$defs"]
        document = of_routes()
        document["components"]["schemas"] = schemas | document["components"]["schemas"]
        return document | ({"servers": [{"url": root}]} if (root := app.root_path.rstrip("/")) else {})

    @cache
    def encoded() -> bytes:
        return msgspec.json.encode(with_answers())

    async def serve(_: Request) -> Response:
        async with building:
            return Response(await asyncio.to_thread(encoded), media_type="application/json")

    building = asyncio.Lock()
    app.openapi = with_answers  # type: ignore[method-assign]
    # FastAPI's own route would build the schema on the event loop, and stop every game for 0.2 s.
    app.routes[:] = [
        Route(each.path, serve) if isinstance(each, Route) and each.path == app.openapi_url else each
        for each in app.routes
    ]
