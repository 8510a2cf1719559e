import asyncio
import io

import pytest

from mlkata.catalog.catalog import Catalog
from mlkata.limits import TooLargeError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller
from mlkata.service.identity.person import Person
from mlkata.service.teaching import batches
from mlkata.store.database import open_database
from tests.web.api.samples import PROBLEMS


def test_a_student_s_files_count_once_towards_the_size_of_a_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "UPLOAD_BYTES", 1500)
    database = open_database(tmp_path)
    access = Access(Catalog([PROBLEMS]), database, show_defects=False)
    caller = Caller(person=Person("key:head"), administrator="head")

    def upload(*names):
        files = [(name, io.BytesIO(b"x = 1\n" * 200)) for name in names]
        options = batches.BatchOptions(slugs=["mse", "double"])
        service = batches.Batches(access, database, lambda: None)
        return asyncio.run(service.from_upload(caller, files, options))

    assert upload("one.py").total == 2
    with pytest.raises(TooLargeError):
        upload("one.py", "two.py")
    database.close()
