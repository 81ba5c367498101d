"""`biasbot schedule`."""

from dataclasses import fields
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer
from typer.main import get_command

from bot.commands.run import run

if TYPE_CHECKING:
    from bot.settings import Settings

# Lets the flags of `run` through, to be gathered in `flags`.
PASSING_FLAGS_ON = {"ignore_unknown_options": True}


def schedule(
    context: Context,
    cron: Annotated[
        str,
        Option(metavar="EXPRESSION", help="When to run, in UTC, as in a crontab: 0 and 7 are Sunday."),
    ] = "30 3 * * *",
    flags: Annotated[
        list[str] | None, Argument(metavar="FLAGS OF RUN", help="Any of them, such as --publish.")
    ] = None,
) -> None:
    """Do `biasbot run` on a schedule, until stopped.

    Runs never overlap, a missed run is made up once, and a failed run doesn't end the schedule.
    """
    from bot.running.termination import stopping_on_sigterm

    with stopping_on_sigterm():
        from bot.running.cron import Cron
        from bot.running.schedule import run_on_schedule

        run_on_schedule(Cron(cron), flags or (), _settings_of_run(flags or [], context).db)


def _settings_of_run(flags: list[str], context: Context) -> Settings:
    """Refuses wrong flags now, rather than every night."""
    from bot.running.request import Request
    from bot.settings import Settings, load_settings

    app = Typer(add_completion=False)
    app.command()(run)
    given = get_command(app).make_context("run", flags.copy(), context.parent).params
    given["articles"] = tuple(given["article"] or ())
    Request(**{field.name: given[field.name] for field in fields(Request)})
    return load_settings(**{name: given[name] for name in Settings.model_fields if given.get(name, ()) != ()})
