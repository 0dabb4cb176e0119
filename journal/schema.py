"""The tables of a campaign. alembic owns all DDL, and a test holds its migrations to this."""

from sqlalchemy import BigInteger, Column, LargeBinary, MetaData, Table, Text

metadata = MetaData(naming_convention={"pk": "pk_%(table_name)s"})


def _stream(name: str) -> Table:
    """eventsourcing's recorders insert by position, so these tables take no other column."""
    return Table(
        name,
        metadata,
        Column("originator_id", Text, primary_key=True),
        Column("originator_version", BigInteger, primary_key=True, autoincrement=False),
        Column("topic", Text, nullable=False),
        Column("state", LargeBinary, nullable=False),
    )


campaigns = Table(
    "campaigns",
    metadata,
    Column("name", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("head", BigInteger, nullable=False),
    Column("hash", Text, nullable=False),
)

records = _stream("records")

snapshots = _stream("snapshots")

attachments = Table(
    "attachments",
    metadata,
    Column("campaign", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
