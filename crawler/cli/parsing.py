"""Click commands whose options come from the settings."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from itertools import groupby
from typing import Any

import click

from crawler.settings.options import OPTIONS, flag_of

_CONTEXT = {"help_option_names": ["-h", "--help"], "max_content_width": 110}
_ONE_AT_A_TIME = (
    "Repeat an option for each of its values, and quote one that has a space or a *. "
    "Only audit and run take several sites."
)


class Command(click.Command):
    """A command of the program.

    It takes the options of some groups, and some others by name. Only the library parses their values.
    """

    def __init__(self, name: str, takes: Collection[str], reworded: Mapping[str, str] = {}, **keywords: Any) -> None:
        """`reworded` has the help for options that mean something else here than to build."""
        super().__init__(name, context_settings=_CONTEXT, **keywords)
        for key, option in OPTIONS.items():
            if key in takes or option.group in takes:
                flags = [flag_of(key), *filter(None, [option.short])]
                kind: dict[str, Any] = {"metavar": option.metavar} if option.metavar else {"is_flag": True}
                words = reworded.get(key, option.help)
                self.params.append(click.Option(flags, default=None, multiple=option.repeatable, help=words, **kind))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.allow_extra_args = True
        try:
            extra = super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            if takers := _takers_of(error.option_name, ctx):
                ctx.fail(f"{error.option_name} is an option of {' and '.join(takers)}, not of {self.name}.")
            raise
        if extra:
            ctx.fail(f"{extra[0]!r} is a word too many. {_ONE_AT_A_TIME}")
        return extra

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [(OPTIONS[param.name], param) for param in self.params if param.name in OPTIONS]
        for group, members in groupby(options, key=lambda pair: pair[0].group):
            with formatter.section(group):
                formatter.write_dl(
                    [record for _, param in members if (record := param.get_help_record(ctx))], col_max=32
                )


class Program(click.Group):
    """The program and its commands. `build` may be left unsaid."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, context_settings=_CONTEXT, **keywords)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:2], "--help"]
        if args and args[0] not in (*self.commands, "-h", "--help", "--version"):
            mistyped = args[0].isalpha() and len(args) > 1 and get_close_matches(args[0], self.commands, 1, 0.7)
            if mistyped:
                ctx.fail(f"There is no command {args[0]!r}. Did you mean {mistyped[0]!r}?")
            talk = next(
                (index for index, word in enumerate(args) if word not in ("-q", "-v", "--quiet", "--verbose")),
                0,
            )
            named = args[talk] in self.commands
            args = [args[talk], *args[:talk], *args[talk + 1 :]] if named else ["build", *args]
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        self.commands["build"].format_options(ctx, formatter)


def _takers_of(flag: str, ctx: click.Context) -> list[str]:
    program = ctx.find_root().command
    assert isinstance(program, Program)
    return [name for name, command in program.commands.items() if any(flag in param.opts for param in command.params)]
