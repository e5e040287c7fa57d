"""Reads the operator's settings. Each field is also the environment variable GAMBLE_CHESS_<FIELD>."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.environment import DEFAULT_DATABASE_URL, PREFIX
from app.errors import UserError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, extra="ignore", frozen=True)

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    lan: bool = False
    # `serve --lan` finds this machine's address on the home network, unless it is given here.
    lan_address: str = ""
    share: bool = False
    # `serve --share` uses this program, or else the first of the two that is installed.
    tunnel: Literal["", "tailscale", "cloudflared"] = ""
    workers: Annotated[int, Field(ge=1)] = 1
    database_url: str = Field(DEFAULT_DATABASE_URL, repr=False)
    public_url: str = ""
    root_path: str = ""
    trusted_proxies: str = "127.0.0.1,::1"
    rate_limits: bool = True
    # These origins, separated by commas, are trusted as push services besides the browsers' own.
    push_services: str = ""
    # Each server process has this many processes for the computer player; 0 shares out half the cores.
    computer_workers: Annotated[int, Field(ge=0, le=256)] = 0
    # The computer's pauses are multiplied by this; 0 leaves them out.
    computer_pace: Annotated[float, Field(ge=0, le=5)] = 1
    # This folder holds the operator's imprint, privacy notice and contact.
    pages: str = ""
    # Finished games are deleted after so many days; 0 keeps them.
    keep_games_days: Annotated[int, Field(ge=0, le=36_500)] = 0
    # So many daily backups are kept; 0 makes none.
    keep_backups: Annotated[int, Field(ge=0, le=3650)] = 7
    admin_password: str = Field("", repr=False)
    metrics_token: str = Field("", repr=False)
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["info", "warning", "error"] = "warning"

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (
            parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment
        ):
            raise ValueError("it must look like https://chess.example.org")
        return url.rstrip("/")

    @field_validator("root_path")
    @classmethod
    def _check_root_path(cls, path: str) -> str:
        if not re.fullmatch(r"[A-Za-z0-9._~/-]*", path):
            raise ValueError("it must look like /chess")
        return f"/{path.strip('/')}".rstrip("/")

    @model_validator(mode="after")
    def _derive(self) -> Self:
        """Fills in what other settings imply."""
        implied = vars(self)
        if self.lan and "host" not in self.model_fields_set:
            implied["host"] = "0.0.0.0"
        if self.share and self.public_url:
            raise ValueError("--share finds the public address by itself, so leave the public URL out")
        if self.share and self.host not in ("127.0.0.1", "localhost", "0.0.0.0", "::"):
            raise ValueError("--share needs a server that listens on 127.0.0.1, so leave the host out")
        if self.public_url:
            path = urlsplit(self.public_url).path
            if path and self.root_path not in ("", path):
                raise ValueError(f"the public URL ends in {path}, but the root path is {self.root_path}")
            implied["root_path"] = self.root_path or self._check_root_path(path)
            implied["public_url"] = self.public_url.removesuffix(path) + self.root_path
        return self

    @property
    def push_origins(self) -> list[str]:
        return [origin.strip().rstrip("/") for origin in self.push_services.split(",") if origin.strip()]

    def as_environment(self) -> dict[str, str]:
        """Returns the settings as environment variables, from which worker processes read them."""
        return {PREFIX + name.upper(): str(value) for name, value in self}


def load_settings(flags: Mapping[str, Any] | None = None) -> Settings:
    """Reads the settings from the environment. Flags that were given take precedence."""
    try:
        return Settings(**{name: value for name, value in (flags or {}).items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"{name} ({PREFIX}{str(name).upper()}): " for name in first["loc"])
        raise UserError(f"bad setting: {where}{first['msg'].removeprefix('Value error, ')}") from None
