import { raise } from "../failure.js";
import { getAttribute, setAttribute } from "./attributes.js";
import { Class, Instance, Wrapped } from "./classes.js";
import { equals } from "./compare.js";
import { Module } from "./module.js";
import { type Body, Builtin, bindArguments, natives } from "./native.js";
import { NOT_IMPLEMENTED, type Value, expected, joined, repr } from "./values.js";

function dataclass(type: Value): Value {
  if (!(type instanceof Class) || type.module !== "__main__") expected("class", type);
  const names = [...new Set(type.lineage.toReversed().flatMap(({ annotated }) => annotated))];
  const parameters = names.map((name) => ({
    name,
    passing: "either" as const,
    optional: type.find(name, null) !== undefined,
  }));
  const misplaced = parameters.find(({ optional }, at) => !optional && parameters[at - 1]?.optional);
  if (misplaced) raise("TypeError", "python/domain", { name: "dataclass", value: misplaced.name });
  const methods: Record<string, Body> = {
    __init__([self = null, ...args], keywords) {
      for (const [at, value] of bindArguments(type.name, parameters, args, keywords).entries())
        if (value !== undefined) setAttribute(self, names[at], value);
      if (self instanceof Instance) self.special("__post_init__");
      return null;
    },
    __repr__: ([self = null]) =>
      `${type.name}(${joined(names, (name) => `${name}=${repr(getAttribute(self, name))}`, ", ")})`,
    __eq__: ([self = null, other = null]) =>
      other instanceof Instance && other.owner === type
        ? names.every((name) => equals(getAttribute(self, name), getAttribute(other, name)))
        : NOT_IMPLEMENTED,
  };
  for (const [name, body] of Object.entries(methods))
    if (!type.members.has(name)) type.members.set(name, new Wrapped("method", new Builtin(name, body)));
  return type;
}

export const DATACLASSES = new Module("dataclasses", natives({ "dataclass(cls, ...)": dataclass }));
