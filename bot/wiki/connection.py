"""Requests to one wiki through pywikibot: logged in, paced, and retried until a deadline."""

import logging
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, urlsplit

from pywikibot import config
from pywikibot.comms import http
from pywikibot.data.api import Request
from pywikibot.exceptions import ApiTimeoutError, FatalServerError
from pywikibot.site import APISite

from bot.errors import AccountError, BiasbotError, InputError, WikiUnavailableError
from bot.settings import Settings
from bot.wiki.configuration import Address
from bot.wiki.credentials import OAuth, Password, find_credentials
from bot.wiki.faults import LOST_SESSION_CODES, Fault, FaultFinder, WrongAddress
from bot.wiki.page import Account
from bot.wiki.replies import Json
from bot.wiki.titles import normalize

LOOPBACK = ("127.0.0.1", "localhost", "::1")
ANONYMOUS_READ_DELAY = 0.3  # Wikimedia allows 200 requests a minute without an account

log = logging.getLogger(__name__)


class _NoThrottle:
    def __call__(self, **_: object) -> None:
        """Requests are paced here. pywikibot's throttle slows a run for each one that died before it."""


class _Site(APISite):
    throttle = _NoThrottle()

    def login(self, *_: object, **__: object) -> None:
        """Connection logs in. pywikibot's own way can prompt, and keeps the session's cookies in a file."""

    def has_extension(self, name: str) -> bool:
        """Asked before each query, for Wikisource's sake; the true answer costs a request."""
        return False


class Connection:
    def __init__(self, address: Address, settings: Settings) -> None:
        self.api = address.api
        self.account: Account | None = None
        self._is_loopback = urlsplit(self.api).hostname in LOOPBACK
        self._patience = settings.patience
        self._site = _Site(address.code, address.family)
        self._credentials = find_credentials(self._site)
        self._needs_login = self._credentials is not None
        self._edit_token = ""
        self._within_attempt = False
        self._given_up: Fault | None = None
        self._last_request = 0.0
        http.cookie_jar.clear()
        for scheme in ("http://", "https://"):
            http.session.mount(scheme, FaultFinder())
        self.introduce(settings.bot_name, settings.contact)

    @property
    def default_save_delay(self) -> float:
        """A flagged bot is held back by maxlag alone; any other account keeps pywikibot's slow pace."""
        unlimited = self._is_loopback or (self.account and self.account.has_bot_flag)
        return 0 if unlimited else config.put_throttle

    def introduce(self, bot_name: str, contact: str) -> None:
        """Set the User-Agent. Without a contact it names the bot's user page, and so its talk page."""
        page = self._site.base_url(f"{self._site.scriptpath()}/index.php?title=User:{quote(bot_name)}")
        about = quote(f"{contact or page}; User:{bot_name}", safe=" %:/?=&@+;,#<>")
        config.user_agent_format = f"Biasbot/{version('biasbot')} ({about}) {{pwb}} {{python}}"

    def query(self, **parameters: Any) -> Json:
        """One reply's "query" part. Raises a BiasbotError, except within `persist`."""
        return next(self.query_all(**parameters))

    def query_all(self, **parameters: Any) -> Iterator[Json]:
        """The same for each reply of a query that the wiki answers in parts."""
        continuation: Json | None = {}
        while continuation is not None:
            reply = self._read(parameters | continuation)
            yield reply.get("query", {})
            continuation = reply.get("continue")

    def edit(self, **parameters: Any) -> Json:
        """One attempt, to be made within `persist`."""
        self._edit_token = self._edit_token or self.query(meta="tokens")["tokens"]["csrftoken"]
        return self._send(action="edit", token=self._edit_token, **parameters)["edit"]

    def persist[T](self, attempt: Callable[[], T]) -> T:
        """Repeat `attempt` while its faults may pass and patience lasts; then raise the last Fault."""
        if self._given_up:
            raise self._given_up  # or each later step of a run would wait all over again
        deadline = time.monotonic() + self._patience
        pause = self._patience / 128
        renewed = False
        self._within_attempt = True
        try:
            while True:
                try:
                    if self._needs_login:
                        self._log_in()
                    return attempt()
                except Fault as fault:
                    if fault.code in LOST_SESSION_CODES and self._credentials:
                        self._needs_login = True
                        if not renewed:
                            renewed = True
                            log.info("The session has expired: logging in again")
                            continue
                    self._wait_out(fault, pause, deadline)
                    pause = min(2 * pause, self._patience / 4)
        finally:
            self._within_attempt = False

    def _wait_out(self, fault: Fault, pause: float, deadline: float) -> None:
        left = deadline - time.monotonic()
        if not fault.passing:
            raise fault
        if left <= fault.retry_after:
            self._given_up = None if fault.code else fault
            raise fault
        pause = max(fault.retry_after, min(pause, left))
        log.warning("%s: %s; trying again in %.1f s", self.api, fault, pause)
        time.sleep(pause)

    def _read(self, parameters: Json) -> Json:
        def attempt() -> Json:
            return self._send(action="query", **parameters)

        if self._within_attempt:
            return attempt()
        try:
            return self.persist(attempt)
        except Fault as fault:
            raise self._explain(fault) from None

    def _explain(self, fault: Fault) -> BiasbotError:
        if isinstance(fault, WrongAddress):
            return InputError(f"{self.api} is not a wiki's api.php: {fault}")
        if fault.code in ("invalidtitle", "invalidcategory"):
            return InputError(str(fault))
        if fault.code.startswith(("mwoauth-", "readapidenied", *LOST_SESSION_CODES)):
            return AccountError(f"{self.api} refuses the login or credentials: {fault}")
        return WikiUnavailableError(f"the wiki at {self.api} is unavailable: {fault}")

    def _send(self, **parameters: Any) -> Json:
        if not self._is_loopback and not self._credentials:
            time.sleep(max(0, self._last_request + ANONYMOUS_READ_DELAY - time.monotonic()))
        self._last_request = time.monotonic()
        if self.account and not self._needs_login:
            # Else an expired session would carry on logged out, with lower limits.
            parameters["assertuser"] = self.account.name
        reading = parameters["action"] == "query"
        parameters["formatversion"] = 2
        try:
            return Request(self._site, use_get=reading, parameters=parameters).submit()
        except ApiTimeoutError, FatalServerError:  # what pywikibot makes of any other failure
            raise Fault("the request failed", passing=True) from None

    def _log_in(self) -> None:
        self._edit_token = ""
        if isinstance(self._credentials, Password):
            self._submit_password(self._credentials)
        del self._site.userinfo
        user = self._site.userinfo
        if user.get("anon"):
            if isinstance(self._credentials, OAuth):
                raise AccountError(f"the login failed: {self.api} does not accept the OAuth credentials")
            raise Fault("the login did not last", passing=True)
        if isinstance(self._credentials, OAuth) and self._credentials.name not in (
            "",
            normalize(user["name"]),
        ):
            raise AccountError(f"the OAuth credentials are {user['name']}'s, not {self._credentials.name}'s")
        self.account = Account(user["name"], frozenset(user["rights"]))
        self._needs_login = False

    def _submit_password(self, password: Password) -> None:
        http.cookie_jar.clear()
        token = self.query(meta="tokens", type="login")["tokens"]["logintoken"]
        reply = self._send(
            action="login", lgname=password.login_name, lgpassword=password.secret, lgtoken=token
        )["login"]
        reason = " ".join(str(reply.get("reason", reply["result"])).split())
        if reply["result"] in ("NeedToken", "WrongToken") or "session" in reason:
            raise Fault(f"the session was lost during login: {reason}", passing=True)
        if reply["result"] != "Success":
            name = password.login_name.partition("@")[0]
            raise AccountError(f"the login as {name} failed; check the credentials: {reason}")
