// The assertions of `numpy.testing` and `torch.testing`, with which bug reports end.
import { raise, unmodelled } from "../failure.js";
import { native, natives } from "../language/native.js";
import { type Value, asFloat, truth } from "../language/values.js";
import type { Runtime } from "./runtime.js";
import { TensorValue } from "./tensor.js";

const assertTrue = (close: Value) => (truth(close) ? null : raise("AssertionError", "python/assert-values"));

export function numpyAssertions(runtime: Runtime): [string, Value][] {
  const array = (value: Value) => runtime.invoke("numpy", "asarray", { args: [value] }) as TensorValue;
  /** A bare number is held against every element. */
  const assertClose = (actual: Value, desired: Value, relative: Value, absolute: Value) => {
    const [a, b] = [array(actual), array(desired)];
    const [left, right] = [a.tensor.shape, b.tensor.shape];
    if (left.length > 0 && right.length > 0 && left.join() !== right.join())
      raise("AssertionError", "python/assert-shapes", { left, right });
    return assertTrue(runtime.invoke("numpy", "allclose", { args: [a, b, relative, absolute, true] }));
  };
  const toDecimals =
    (usual: number) =>
    (a: Value, b: Value, places: Value = usual) =>
      assertClose(a, b, 0, 1.5 * 10 ** -asFloat(places));
  return natives({
    "assert_allclose(actual, desired, rtol?, atol?, ...)": (
      a: Value,
      b: Value,
      relative: Value = 1e-7,
      absolute: Value = 0,
    ) => assertClose(a, b, relative, absolute),
    "assert_array_equal(actual, desired, ...)": (a: Value, b: Value) => assertClose(a, b, 0, 0),
    "assert_almost_equal(actual, desired, decimal?, ...)": toDecimals(7),
    "assert_array_almost_equal(actual, desired, decimal?, ...)": toDecimals(6),
  });
}

export function torchAssertion(runtime: Runtime): Value {
  return native(
    "assert_close(actual, expected, *, rtol?, atol?, ...)",
    (a: Value, b: Value, relative?: Value, absolute?: Value) => {
      if (!(a instanceof TensorValue && b instanceof TensorValue)) unmodelled("assert_close(list)");
      const [left, right] = [a, b].map(({ tensor }) => `${tensor.dtype}[${tensor.shape.join(", ")}]`);
      if (left !== right) raise("AssertionError", "python/assert-shapes", { left, right });
      const usual = runtime.engine.tolerances(a.tensor.dtype);
      const args = [a, b, relative ?? usual[0], absolute ?? usual[1]];
      return assertTrue(runtime.invoke("torch", "allclose", { args }));
    },
  );
}
