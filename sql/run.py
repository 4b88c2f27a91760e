"""Runs counts.sql on a CSV file, and writes the folder that `hushrec build --counts` takes.

    python run.py duckdb|spark EVENTS.csv FOLDER

The file has the columns `user`, `session`, `item` and `time`, in seconds. One of the first two may be
missing. For any other source, change the view `events`.
"""

import sys
import tempfile
from pathlib import Path

TABLES = ["items", "pairs", "sample", "totals"]
STATEMENTS = Path(__file__).with_name("counts.sql").read_text(encoding="utf-8").split(";")[:-1]


def count(run, columns):
    user, session = (f"log.{name}" if name in columns else "NULL" for name in ["user", "session"])
    run(
        f"CREATE TEMPORARY VIEW events AS SELECT {user} AS user_id, {session} AS session_id,"
        " log.item AS item_id, log.time AS event_time FROM log"
    )
    for statement in STATEMENTS:
        run(statement)


def with_duckdb(events, folder, scratch):
    import duckdb

    # A database on disk lets the tables outgrow memory.
    with duckdb.connect(scratch / "counts.duckdb") as database:
        log = database.read_csv(events, header=True, all_varchar=True, quotechar='"')
        log.create_view("log")
        count(database.execute, log.columns)
        for table in TABLES:
            database.table(f"hushrec_{table}").write_csv(str(folder / f"{table}.csv"), header=True)


def with_spark(events, folder, scratch):
    from pyspark.sql import SparkSession

    builder = SparkSession.builder.config("spark.sql.warehouse.dir", str(scratch))
    with builder.getOrCreate() as spark:
        # Unless told otherwise, Spark escapes quotes with a backslash, which is not CSV.
        log = spark.read.csv(events, header=True, escape='"')
        log.createTempView("log")
        count(spark.sql, log.columns)
        for table in TABLES:
            spark.table(f"hushrec_{table}").write.csv(str(folder / table), "overwrite", header=True, escape='"')


if __name__ == "__main__":
    engines = {"duckdb": with_duckdb, "spark": with_spark}
    if len(sys.argv) != 4 or sys.argv[1] not in engines:
        sys.exit(__doc__)
    folder = Path(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        engines[sys.argv[1]](sys.argv[2], folder, Path(scratch))
