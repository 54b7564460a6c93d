"""Keeps the framework in a process of its own, since some calls kill it."""

from __future__ import annotations

import gc
import importlib
import multiprocessing
import os
import warnings
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from oracle.adapter import BaseAdapter
from oracle.answer import Trial
from oracle.calls import Call
from oracle.encoding import encode_call, encode_tensor

SECONDS_BEFORE_A_CALL_COUNTS_AS_HUNG = 120

Responder = Callable[[BaseAdapter, Any], dict[str, Any]]


def adapter_module(folder: str) -> str:
    return f"oracle.frameworks.{folder}.adapter"


def load_adapter(folder: str) -> BaseAdapter:
    adapter: BaseAdapter = importlib.import_module(adapter_module(folder)).Adapter()
    return adapter


def answer_call(adapter: BaseAdapter, call: Call) -> dict[str, Any]:
    return Trial(adapter).answer(call)


def serve(folder: str, respond: Responder, connection: Connection) -> None:
    warnings.simplefilter("ignore")
    adapter = load_adapter(folder)
    # A framework's modules hold many objects, which every collection would walk again.
    gc.freeze()
    connection.send(adapter.version)
    # Native code logs each refusal, which would bury the report.
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    while True:
        job = connection.recv()
        try:
            connection.send(respond(adapter, job))
        except Exception as error:  # the parent raises it
            connection.send(f"{type(error).__name__}: {error}")


class Worker:
    def __init__(self, folder: str, respond: Responder = answer_call) -> None:
        self.folder = folder
        self.respond = respond
        # A framework that crashes often, and is safe to fork, asks for "forkserver" to be imported once.
        multiprocessing.set_start_method(os.environ.get("ORACLE_START_METHOD", "spawn"), force=True)
        multiprocessing.set_forkserver_preload([adapter_module(folder)])
        self.start()

    def start(self) -> None:
        self.connection, theirs = multiprocessing.Pipe()
        arguments = (self.folder, self.respond, theirs)
        self.process = multiprocessing.Process(target=serve, args=arguments, daemon=True)
        self.process.start()
        theirs.close()
        self.version: str = self.connection.recv()
        self.fresh = True

    def stop(self) -> None:
        self.process.kill()
        self.process.join()

    def answer(self, call: Call) -> dict[str, Any]:
        return self.ask(call) or {**encode_call(call, encode_tensor), "crash": True}

    def ask(self, job: Any) -> dict[str, Any] | None:
        """None if the job crashes the framework."""
        self.connection.send(job)
        reply = self.receive()
        if isinstance(reply, str):
            raise RuntimeError(f"The oracle could not set up {job}: {reply}")
        was_fresh, self.fresh = self.fresh, False
        if reply is not None:
            return reply
        self.stop()
        self.start()
        # An earlier call may have corrupted the heap, so a crash counts only in a fresh process.
        return None if was_fresh else self.ask(job)

    def receive(self) -> dict[str, Any] | str | None:
        try:
            answered = self.connection.poll(SECONDS_BEFORE_A_CALL_COUNTS_AS_HUNG)
            return self.connection.recv() if answered else None
        except (EOFError, ConnectionError):
            return None
