// Emscripten reads this when it links. bindings.cpp passes only numbers and bools, yet Embind registers a
// converter for every built-in type. These take the place of the converters that nothing uses.
/* global addToLibrary */
for (const type of ["bigint", "emval", "memory_view", "std_string", "std_wstring"]) {
  addToLibrary({ [`_embind_register_${type}`]: () => {}, [`_embind_register_${type}__deps`]: [] });
}
