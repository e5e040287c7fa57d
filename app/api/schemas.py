"""Validates what clients send, over HTTP and over the socket."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    RootModel,
    TypeAdapter,
    model_validator,
)

from app.computer.levels import available_levels
from app.games.model.game import TimeControl
from app.games.model.refusal import Refusal
from app.games.transitions.acting import MAX_ACTIONS_AT_ONCE, MAX_UNDOS_IN_TURN
from app.games.transitions.offers import Answer
from app.games.transitions.seating import Terms
from app.rules import (
    EDITION,
    InvalidOptions,
    InvalidPosition,
    Options,
    State,
    position_from_text,
    position_text,
    read_options,
    to_position,
)
from app.rules.house_rules import option_schemas, options_from_text
from app.rules.model.material import COLORS
from app.rules.positions.json_form import first_state
from app.rules.records import MAX_ACTIONS, clean_name

from .limits import MAX_CHAT_LENGTH, MAX_NAME_LENGTH, MAX_TOPICS

_NOT_IN_MESSAGES = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def _name(value: object) -> object:
    return clean_name(value, strict=True) if isinstance(value, str) else value


def clean_message(text: str) -> str:
    if _NOT_IN_MESSAGES.search(text) or not text.strip():
        raise ValueError("a message has some text, and no control characters")
    return text.strip()


def _available(level: int) -> int:
    if level not in available_levels():
        raise ValueError(f"level {level} needs Numba, which this server lacks")
    return level


Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), BeforeValidator(_name)]
Message = Annotated[str, Field(min_length=1, max_length=MAX_CHAT_LENGTH), AfterValidator(clean_message)]
Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,64}$")]
Entropy = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,64}$")]
Level = Annotated[int, Field(ge=1, le=4), AfterValidator(_available)]
ActionText = Annotated[str, Field(max_length=1000, examples=["e1e2", "P@e2", "save"])]
RequestId = Annotated[str, Field(pattern=r"^[^\x00-\x1f]*$", min_length=1, max_length=64)]


class Body(BaseModel):
    # An unknown key is refused, so that a misspelt setting is not silently lost.
    model_config = ConfigDict(strict=True, extra="forbid")


class HouseRules(RootModel[dict[str, Any]]):
    """Holds house rules. The rules package checks their values and supplies their schema."""

    @classmethod
    def __get_pydantic_json_schema__(cls, *_: object) -> dict[str, Any]:
        return {"type": "object", "properties": option_schemas(), "additionalProperties": False}


def rules_of(given: object, edition: int | None) -> Options:
    """Reads house rules from their JSON or their text. Raises a Refusal if they are invalid."""
    try:
        as_json = options_from_text(given) if isinstance(given, str) else given
        return read_options(as_json, EDITION if edition is None else edition)
    except InvalidOptions as error:
        raise Refusal("invalid_request", str(error)) from None


def state_at(options: Options, position: dict[str, Any] | str | None) -> State:
    """Returns the state at a position, or at the set-up. Raises a Refusal if no game could hold it."""
    try:
        return first_state(options, position_from_text(position) if isinstance(position, str) else position)
    except InvalidPosition as error:
        raise Refusal("invalid_position", str(error), problems=error.problems) from None


class ClockSetting(Body):
    """A clock has either `initial` and `increment`, in seconds, or `days` per turn."""

    initial: Annotated[int, Field(ge=1, le=10_800)] | None = None
    increment: Annotated[int, Field(ge=0, le=180)] | None = None
    days: Annotated[int, Field(ge=1, le=14)] | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.initial is None) == (self.days is None) or (self.days and self.increment is not None):
            raise ValueError("a clock has either initial and increment, or days")
        return self

    def time_control(self) -> TimeControl:
        return TimeControl(self.initial or 0, self.increment or 0, self.days or 0)


class Joining(Body):
    name: Name | None = None
    token: Token | None = None
    entropy: Entropy | None = None


class GameSettings(Joining):
    color: Literal["white", "black", "random"] | None = None
    options: HouseRules | None = None
    clock: ClockSetting | None = None
    rated: bool | None = None
    commitment: Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")] | None = None
    edition: int | None = None
    position: Annotated[dict[str, Any], Field(description="In the referee's form")] | None = None

    def rules(self) -> Options:
        return rules_of(self.options.root if self.options else {}, self.edition)

    def start(self) -> str:
        """Returns the starting position as one line, or an empty string if none was given."""
        if self.position is None:
            return ""
        return position_text(to_position(state_at(self.rules(), self.position)))

    def terms(self) -> Terms:
        return Terms(
            COLORS.get(self.color or "random"),
            self.rules(),
            self.clock.time_control() if self.clock else None,
            commitment=self.commitment and self.commitment.lower(),
            start=self.start(),
            rated=bool(self.rated),
        )


class NewGame(GameSettings):
    computer: Level | None = None
    public: bool | None = None
    opponent: Annotated[str, Field(min_length=1, max_length=64, description="A player's id")] | None = None


class Undo(Body):
    id: RequestId
    version: int
    steps: Annotated[int, Field(ge=1, le=MAX_UNDOS_IN_TURN, description="All are taken back, or none")] = 1


class Action(Body):
    """Give either one `action`, or several `actions` that are saved together or not at all."""

    id: RequestId
    version: int
    action: ActionText | None = None
    actions: Annotated[list[ActionText], Field(min_length=1, max_length=MAX_ACTIONS_AT_ONCE)] | None = None
    think_ms: Annotated[int, Field(ge=0)] | None = None

    @property
    def in_order(self) -> list[str]:
        """Lists the actions. Raises a Refusal unless exactly one of `action` and `actions` is given."""
        if (self.action is None) == (self.actions is None):
            raise Refusal("invalid_request", "action: give either action or actions")
        return self.actions or [self.action or ""]


class Attempt(Body):
    """An attempt lists the actions that have been played so far in answer to an exercise."""

    actions: Annotated[list[Annotated[str, Field(max_length=16)]], Field(max_length=32)] = []


class Line(Body):
    """A line starts from the set-up or from a position. Options and position may be JSON or text."""

    options: HouseRules | str | None = None
    rules: Annotated[int | None, Field(description="The edition")] = None
    position: dict[str, Any] | str | None = None
    actions: Annotated[list[ActionText], Field(max_length=MAX_ACTIONS)] = []
    since: Annotated[int, Field(ge=0, description="The events of so many first actions are left out")] = 0
    search: bool = True

    def start(self) -> State:
        given = self.options.root if isinstance(self.options, HouseRules) else self.options
        return state_at(rules_of(given or {}, self.rules), self.position)


class Chat(Body):
    id: RequestId
    text: Message


class HintRequest(Body):
    version: int


class Abort(Body):
    only_waiting: bool = False


class DrawAnswer(Body):
    answer: Answer


class RematchAnswer(DrawAnswer):
    entropy: Entropy | None = None


_FRAME = ConfigDict(strict=True, extra="ignore")


class HelloFrame(BaseModel):
    model_config = _FRAME
    type: Literal["hello"]
    token: str | None = None
    key: str | None = None


class TopicsHelloFrame(HelloFrame):
    topics: Annotated[
        list[Annotated[str, Field(pattern=r"^[a-z]{1,16}(:[A-Za-z0-9]{1,24})?$")]],
        Field(max_length=MAX_TOPICS),
    ] = []


class PingFrame(BaseModel):
    model_config = _FRAME
    type: Literal["ping"]


class ActionFrame(Action):
    model_config = _FRAME
    type: Literal["action"]


class UndoFrame(Undo):
    model_config = _FRAME
    type: Literal["undo"]


class ChatFrame(Chat):
    model_config = _FRAME
    type: Literal["chat"]


Frame = HelloFrame | PingFrame | ActionFrame | UndoFrame | ChatFrame
FRAMES: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="type")])
TopicsFrame = TopicsHelloFrame | PingFrame
TOPICS_FRAMES: TypeAdapter[TopicsFrame] = TypeAdapter(Annotated[TopicsFrame, Field(discriminator="type")])
