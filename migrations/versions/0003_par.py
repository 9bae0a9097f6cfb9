"""Each deal's par, and the line that makes it."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("deals", sa.Column("par", sa.Integer))
    op.add_column("deals", sa.Column("par_solution", sa.Text))
