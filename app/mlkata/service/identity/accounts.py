"""A learner's hold on their own record: carrying it to another device, and deleting it."""

import asyncio
import secrets
from dataclasses import dataclass

from sqlalchemy import Connection

from mlkata.service.errors import NotFoundError
from mlkata.service.identity.caller import Caller
from mlkata.service.jobs.rates import Rates
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes, credentials, progress, submissions
from mlkata.store.database import Database


@dataclass
class Accounts:
    database: Database
    rates: Rates

    async def create_link(self, caller: Caller) -> str:
        """The token of a new private link. The learner's earlier link stops working."""
        self.rates.take(caller, "requests")
        token = await asyncio.to_thread(self.database.write, issue_link, caller.learner)
        caller.has_record = True
        return token

    @in_thread
    def follow_link(self, token: str) -> str:
        learner = self.database.read(credentials.linked_learner, token)
        if learner is None:
            raise NotFoundError("This private link is incomplete, or a newer one has replaced it.")
        return learner

    @in_thread
    def erase(self, caller: Caller) -> None:
        if caller.has_record:
            self.database.write(_erase, caller.learner)


def issue_link(connection: Connection, learner: str) -> str:
    token = secrets.token_urlsafe(24)
    credentials.replace_link(connection, learner, token)
    return token


def _erase(connection: Connection, learner: str) -> None:
    """A student keeps their homework, and the link that leads back to it."""
    homework = assignments.problems_set_for(connection, learner)
    submissions.erase(connection, learner, homework)
    progress.erase(connection, learner, homework)
    if not classes.memberships(connection, learner):
        credentials.erase_link(connection, learner)
