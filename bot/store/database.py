"""Connections and transactions that behave alike on SQLite and MariaDB."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.errors import BusyError, InputError, StoreError
from bot.settings import absolute
from bot.store import tables

SECONDS_TO_WAIT_FOR_A_WRITER = 60


def parse_url(address: str) -> URL:
    try:
        url = make_url(address)
    except ArgumentError, ValueError:
        # The address isn't repeated, since it may hold a password.
        raise InputError("the database address is no SQLAlchemy URL, such as sqlite:///biasbot.db") from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise InputError("the database address names no file: write sqlite:///biasbot.db")
        if url.host or url.username or url.port:
            raise InputError("an SQLite address has three slashes before its path: sqlite:///biasbot.db")
        return url.set(drivername="sqlite", database=str(absolute(Path(url.database))))
    if backend in ("mysql", "mariadb"):
        if address.count("@") > 1:  # the rest of the password would be taken for the host, and logged
            raise InputError('the database address has more than one "@": in a password, write %40')
        if not url.database:
            raise InputError("the database address names no database: write mysql://USER:PASSWORD@HOST/NAME")
        return url.set(drivername="mysql+pymysql").update_query_dict({"charset": "utf8mb4"})
    raise InputError(f"the database must be SQLite or MariaDB, not {backend}")


def unmade_file(address: str) -> str | None:
    """The SQLite file that this names, if no run has made it yet."""
    url = parse_url(address)
    return url.database if url.drivername == "sqlite" and not Path(str(url.database)).exists() else None


@contextmanager
def _blaming_the_address() -> Iterator[None]:
    try:
        yield
    except TypeError, ValueError:
        # The driver's own words could quote a part of the password.
        raise InputError(
            "the database address has an option, or a character in its password, that the driver can't take"
        ) from None


class Database:
    def __init__(self, address: str) -> None:
        url = parse_url(address)
        self.is_sqlite = url.drivername == "sqlite"
        self.name = str(url.database if self.is_sqlite else url.set(query={}))  # URL hides its password
        # The tokens of the locks that this process believes it holds.
        self.held_locks: set[str] = set()
        options: dict[str, object]
        if self.is_sqlite:
            Path(self.name).parent.mkdir(parents=True, exist_ok=True)
            # SQLite's defaults (a rollback journal, full syncs, no memory map) are those that are safe on
            # NFS. The driver's own late BEGIN is switched off: see `exclusive`.
            options = {"connect_args": {"timeout": SECONDS_TO_WAIT_FOR_A_WRITER, "isolation_level": None}}
        else:
            options = {
                "pool_pre_ping": True,  # ToolsDB drops idle connections
                "isolation_level": "READ COMMITTED",
                "connect_args": {"connect_timeout": 20, "read_timeout": 300, "write_timeout": 300},
            }
        with _blaming_the_address():
            self._engine = create_engine(url, **options)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Fetch everything before leaving: in SQLite an unfinished read keeps writers waiting."""
        try:
            with _blaming_the_address():
                connection = self._engine.connect()
            with connection:
                yield connection
        except DBAPIError as error:
            cause = error.orig.args[-1] if error.orig and error.orig.args else error.orig
            # That is also how SQLite reports a spent quota.
            hint = " (is the disk full?)" if cause == "disk I/O error" else ""
            raise StoreError(f"the database {self.name} can't be used: {cause}{hint}") from error

    @contextmanager
    def exclusive(self) -> Iterator[Connection]:
        """A transaction that needs no table to exist. In SQLite it shuts out other writers."""
        with self.reading() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, with no other writer at work."""
        with self.exclusive() as connection:
            connection.execute(select(tables.origin.c.id).with_for_update()).all()
            if self.held_locks and self.held_locks - set(connection.scalars(select(tables.locks.c.token))):
                raise BusyError(
                    "this run stalled for so long that another took its lock; that one carries on"
                )
            yield connection

    def close(self) -> None:
        self._engine.dispose()
