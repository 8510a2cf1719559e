"""`mlkata lti`: the course systems from which people may launch mlkata."""

from typing import Annotated

import typer

from mlkata.cli.options import DEFAULT_DATA_DIR, DatabaseUrl, DataDir, opened_database

commands = typer.Typer(
    help="Connect Canvas, Moodle, Open edX and other course systems.", no_args_is_help=True
)

PlatformName = Annotated[str, typer.Argument(help="Your name for the course system.")]
_SITE = "Another address of the course system, which may frame mlkata and be sent marks."


@commands.command()
def invite(
    name: PlatformName,
    public_url: Annotated[
        str, typer.Option(envvar="MLKATA_PUBLIC_URL", help="The address of this mlkata.")
    ],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    database_url: DatabaseUrl = None,
) -> None:
    """Print an address to paste into Canvas or Moodle, which then registers itself, once."""
    from mlkata.lti.platforms import Platforms

    with opened_database(data_dir, database_url) as database:
        typer.echo(Platforms(database).invite(name, public_url))


@commands.command()
def add(
    name: PlatformName,
    issuer: Annotated[str, typer.Option(envvar="MLKATA_ISSUER", help="Its `iss`, exactly.")],
    client_id: Annotated[
        str, typer.Option(envvar="MLKATA_CLIENT_ID", help="The id that it gave mlkata.")
    ],
    deployment: Annotated[
        list[str], typer.Option(envvar="MLKATA_DEPLOYMENT", help="Its id. May be repeated.")
    ],
    auth_url: Annotated[
        str, typer.Option(envvar="MLKATA_AUTH_URL", help="Where it takes authentication requests.")
    ],
    token_url: Annotated[
        str, typer.Option(envvar="MLKATA_TOKEN_URL", help="Where it issues access tokens.")
    ],
    keys_url: Annotated[
        str, typer.Option(envvar="MLKATA_KEYS_URL", help="Where it publishes its keys.")
    ],
    site: Annotated[
        list[str] | None, typer.Option(envvar="MLKATA_SITE", help=f"{_SITE} May be repeated.")
    ] = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    database_url: DatabaseUrl = None,
) -> None:
    """Add a course system by hand. The same name again adds a client or a deployment to it."""
    from mlkata.lti.platforms import Platforms
    from mlkata.store.lti_platforms import Platform

    platform = Platform(
        name=name,
        issuer=issuer,
        client_id=client_id,
        deployments=deployment,
        auth_url=auth_url,
        token_url=token_url,
        keys_url=keys_url,
        sites=site or [],
    )
    with opened_database(data_dir, database_url) as database:
        Platforms(database).add(platform)
    typer.echo(f"{name} is added. Give it this server's /lti/login, /lti/launch and /lti/jwks.")


@commands.command()
def allow(
    name: PlatformName,
    address: Annotated[str, typer.Argument(help=_SITE)],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    database_url: DatabaseUrl = None,
) -> None:
    """Give a course system another address, such as a school's own domain."""
    from mlkata.lti.platforms import Platforms

    with opened_database(data_dir, database_url) as database:
        Platforms(database).allow(name, address)
    typer.echo(f"{address} now counts as an address of {name}.")


@commands.command("list")
def list_platforms(data_dir: DataDir = DEFAULT_DATA_DIR, database_url: DatabaseUrl = None) -> None:
    """List each client: its name, issuer, id, deployments and addresses."""
    from mlkata.lti.addresses import origins_of
    from mlkata.lti.platforms import Platforms

    with opened_database(data_dir, database_url) as database:
        for it in Platforms(database).listed():
            lists = (" ".join(it.deployments), " ".join(sorted(origins_of(it))))
            typer.echo("\t".join([it.name, it.issuer, it.client_id, *lists]))


@commands.command()
def remove(
    name: PlatformName, data_dir: DataDir = DEFAULT_DATA_DIR, database_url: DatabaseUrl = None
) -> None:
    """Stop a course system's launches, or end its invitation. Its classes are kept."""
    from mlkata.lti.platforms import Platforms

    with opened_database(data_dir, database_url) as database:
        Platforms(database).remove(name)
    typer.echo(f"{name} is removed.")


@commands.command()
def rotate(data_dir: DataDir = DEFAULT_DATA_DIR, database_url: DatabaseUrl = None) -> None:
    """Sign with a new key from now on. Course systems fetch it by themselves."""
    from mlkata.lti.signing import Signer

    with opened_database(data_dir, database_url) as database:
        Signer(database).rotate()
    typer.echo("A new key is in use. The old one is published for one more hour.")
