"""Biasbot's own settings: flags first, then BIASBOT_* variables, then biasbot.toml."""

import logging
import os
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict

from bot.errors import InputError

FILE_NAME = "biasbot.toml"
PREFIX = "BIASBOT_"
DEFAULT_HOME = Path("~/.biasbot")

log = logging.getLogger(__name__)


def _split_titles(value: object) -> object:
    # No title can hold "|", whereas many hold a comma.
    if isinstance(value, str):
        return [title.strip() for title in value.split("|") if title.strip()]
    return value


def _database_url(value: str) -> str:
    return value if _is_address(value) else f"sqlite:///{quote(bytes(absolute(Path(value))))}"


def _is_address(value: str) -> bool:
    # A mistyped address must not become a file that is named after its password.
    return bool(re.search(r"://|:.*@", value))


def absolute(path: Path, start: Path = Path()) -> Path:
    try:
        return (start / path.expanduser()).absolute()
    except RuntimeError:
        raise InputError(f"{path} lies in an unknown user's home: for your own, start with ~/") from None


Location = Annotated[Path, AfterValidator(absolute)]
Titles = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split_titles)]
Text = Annotated[str, Field(min_length=1)]


class Settings(BaseSettings):
    """Every setting; docs/settings.md explains them. Commands get theirs from `load_settings`."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_ignore_empty=True,
        extra="forbid",
        frozen=True,
        str_strip_whitespace=True,
        allow_inf_nan=False,
    )

    home: Location = DEFAULT_HOME
    cache: Location = Field(default_factory=lambda known: known.get("home", DEFAULT_HOME) / "cache")
    db: Annotated[Text, AfterValidator(_database_url)] = Field(
        default_factory=lambda known: str(known.get("home", DEFAULT_HOME) / "biasbot.sqlite"),
        repr=False,  # it may hold a password
    )

    api: Text | None = None
    bot_name: Text = "Biasbot"
    contact: str = ""
    save_delay: float | None = Field(default=None, ge=0)  # seconds; the default suits the account
    patience: float = Field(default=65, ge=0)  # seconds for which a failing request is tried again

    category: Text = "Mental health"
    depth: int = Field(default=3, ge=0)
    exclude: Titles = ()
    max_pages: int | None = Field(default=None, ge=1)
    time_budget: float | None = Field(default=None, gt=0)  # minutes
    error_budget: float = Field(default=0.05, ge=0, le=1)
    max_run_age: float = Field(default=48, gt=0)  # hours

    rules: Location | None = None
    model: Location | None = None
    target_precision: float | None = Field(default=None, gt=0, lt=1)
    watch_words: bool = True

    talk_approval: Text | None = None  # the page that approves posts on talk pages
    talk_cap: int = Field(default=5, ge=0)  # talk pages saved in one run


def load_settings(**flags: Any) -> Settings:
    """The settings in force. A flag that is None was not given. Raises InputError, naming the culprit."""
    flags = {name: value for name, value in flags.items() if value is not None}
    variables = EnvSettingsSource(Settings)()
    _warn_of_unknown_variables()
    file = _settings_file(absolute(Path(variables.get("home", DEFAULT_HOME))))
    try:
        return Settings(**((_read(file) if file else {}) | variables | flags))
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        if name in flags:
            culprit = "--" + name.replace("_", "-")
        elif name in variables:
            culprit = PREFIX + name.upper()
        else:
            culprit = f"{file}: {name}"
        raise InputError(f"{culprit}: {problem['msg'][0].lower()}{problem['msg'][1:]}") from None


def _settings_file(home: Path) -> Path | None:
    return next((file for file in (Path.cwd() / FILE_NAME, home / FILE_NAME) if file.exists()), None)


def _read(file: Path) -> dict[str, Any]:
    try:
        written = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8 text: save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file} is not valid TOML: {error}") from None
    values: dict[str, Any] = {}
    for key, value in written.items():
        name = key.lower().replace("-", "_")
        if name not in Settings.model_fields:
            raise InputError(f"{file}: unknown setting {key!r}{_hint(name)}")
        if name in values:
            raise InputError(f"{file}: {name} is set twice")
        values[name] = value
    # Cron starts a job in another folder than a shell does, so a path is read from where it is written.
    for name in ("home", "cache", "db", "rules", "model"):
        if isinstance(value := values.get(name), str) and value and not _is_address(value):
            values[name] = str(absolute(Path(value), file.parent))
    return values


def _warn_of_unknown_variables() -> None:
    for variable in sorted(os.environ):
        name = variable.lower().removeprefix(PREFIX.lower())
        if variable.upper().startswith(PREFIX) and name not in Settings.model_fields:
            log.warning("%s is no setting and is ignored%s", variable, _hint(name))


def _hint(name: str) -> str:
    return "".join(f" (did you mean {near}?)" for near in get_close_matches(name, Settings.model_fields, n=1))
