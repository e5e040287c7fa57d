"""Puts routes behind the login, and derives an action's JSON route, form and confirmation page."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.security import HTTPBearer
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model, model_validator

from app.api.limits import LONG_TURN_SECONDS, Throttle
from app.api.openapi import REFUSALS
from app.api.responses import JsonResponse
from app.api.schemas import Body
from app.plain_text import printable

from .access import SessionDep
from .rendering import MAX_NOTE_LENGTH, PageRoute, admin_page, go_to

Handler = Callable[..., Awaitable[Any]]

# This dependency only describes the header in OpenAPI.
_BEARER = HTTPBearer(auto_error=False, scheme_name="admin", description="The token of the admin's login.")


def _one_line(text: str) -> str:
    line = text.strip()
    if not line or printable(line) != line:
        raise ValueError("give the players a reason, on one line")
    return line


Note = Annotated[str, Field(max_length=MAX_NOTE_LENGTH), AfterValidator(_one_line)]


class Confirmed(Body):
    confirm: Literal[True]


class Question(NamedTuple):
    """Names the template in admin/confirm that asks before an action, and the dependency that fills it."""

    template: str
    context: Handler


def admins_turn(request: Request) -> AbstractAsyncContextManager[None]:
    throttle: Throttle = request.app.state.admin_throttle
    return throttle.holding(LONG_TURN_SECONDS)


async def _logged_in_turn(request: Request, _: SessionDep) -> AsyncIterator[None]:
    """Checks the login and then queues the request, so that strangers cannot keep the admin waiting."""
    async with admins_turn(request):
        yield


def api_router(*checks: Callable[..., Any]) -> APIRouter:
    return APIRouter(
        prefix="/admin/api",
        tags=["admin"],
        responses=REFUSALS,
        dependencies=[Depends(check, scope="function") for check in checks],
        default_response_class=JsonResponse,
    )


def page_router(*checks: Callable[..., Any]) -> APIRouter:
    dependencies = [Depends(check, scope="function") for check in checks]
    return APIRouter(
        prefix="/admin", route_class=PageRoute, dependencies=dependencies, include_in_schema=False
    )


class AdminRoutes:
    """Holds the JSON routes and the pages of one subject. All of them need the login."""

    def __init__(self) -> None:
        self.api = api_router(_BEARER, _logged_in_turn)
        self.pages = page_router(_logged_in_turn)

    def action(
        self,
        path: str,
        question: Question | None = None,
        *,
        then: str | Callable[..., Response] | None = None,
        **api_options: Any,
    ) -> Callable[[Handler], Handler]:
        """Serves a handler, whose `body` is a kind of `Confirmed`, both as a JSON route and as a form.

        A GET of the form's address asks the `question`. After the form, the browser goes to the admin page
        `then`, by default the page above the action. If `then` is a function, it makes the page from the
        handler's answer and arguments.
        """
        above, _, name = path.rpartition("/")

        def serve(handler: Handler) -> Handler:
            self.api.post(path, **api_options)(handler)
            self.pages.post(path)(_form_handler(handler, then or f"{above}?done={name}"))
            if question:
                self.pages.get(path)(_question_handler(question, name))
            return handler

        return serve


def _question_handler(question: Question, action: str) -> Handler:
    async def ask(
        request: Request, context: Annotated[dict[str, Any], Depends(question.context)]
    ) -> Response:
        return admin_page(request, f"confirm/{question.template}", action=action, **context)

    return ask


class _FromForm(BaseModel):
    """Lets a body come from a form, in which every value is text and the CSRF token is one more field."""

    model_config = ConfigDict(strict=False, extra="ignore")

    @model_validator(mode="before")
    @classmethod
    def _complete(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Reads an empty field as absent, unless it is required. Sending the form confirms the action."""
        empty = {name: "" for name, field in cls.model_fields.items() if field.is_required()}
        return empty | {name: value for name, value in given.items() if value != ""} | {"confirm": True}


def _form_handler(handler: Handler, then: str | Callable[..., Response]) -> Handler:
    """Wraps a JSON route's handler in one with the same parameters, except that `body` is a form."""
    own = inspect.signature(handler).parameters
    form = create_model("Form", __base__=(own["body"].annotation, _FromForm))

    async def submit(request: Request, **arguments: Any) -> Response:
        if "request" in own:
            arguments["request"] = request
        answer = await handler(**arguments)
        if callable(then):
            return then(answer, **arguments)
        return go_to(request, then.format(**request.path_params))

    annotations = {name: parameter.annotation for name, parameter in own.items()}
    annotations |= {"request": Request, "body": Annotated[form, Form()]}
    submit.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation)
            for name, annotation in annotations.items()
        ]
    )
    return submit
