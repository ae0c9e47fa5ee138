"""`wordlekit completion`: the script that lets a shell complete commands and options."""

import click


@click.command("completion", short_help="Print a shell's tab-completion script.")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands, options and file names.

    \b
    Examples, for ~/.bashrc, ~/.zshrc and ~/.config/fish/config.fish:
      eval "$(wordlekit completion bash)"
      eval "$(wordlekit completion zsh)"
      wordlekit completion fish | source
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer is not None
    click.echo(completer(ctx.find_root().command, {}, "wordlekit", "_WORDLEKIT_COMPLETE").source())
