# Two ES modules: `core` is the engine, and `full` adds printing and porting. Each is linked in two ways
# from the same objects: `release` is optimised, and `quick` skips the optimiser while developing.

# Kernels are built for speed. The rest is built for size, and least timidly where it touches no data.
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS engine/kernels/*.cpp)
file(GLOB_RECURSE dialect_sources CONFIGURE_DEPENDS engine/dialects/*.cpp engine/inspect/*.cpp wasm/services/*.cpp)
file(GLOB op_sources CONFIGURE_DEPENDS engine/ops/*.cpp)
list(FILTER op_sources EXCLUDE REGEX "(_compute|/index_walk|/window_tiles|/run|/elementwise|/reducer?)\\.cpp$")
file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS wasm/*.cpp)
list(FILTER binding_sources EXCLUDE REGEX "/wasm/threads/[^/]*$")
# They spell out their own vectors and tiles, so the compiler unrolls only loops of constant length. A loop
# over a few vectors must not become a memcpy, which loads them twice.
set(kernel_options -O2 -mllvm=-disable-loop-idiom-all -mllvm=-unroll-runtime=false -mllvm=-unroll-allow-partial=false -fno-slp-vectorize)
set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS "${kernel_options};-fno-vectorize")
# These only plan the loops.
set(kernel_plans ${kernel_sources})
list(FILTER kernel_plans INCLUDE REGEX "/(alike|copy|pool|pool_lines_plan|pool_turned|product|product_widened|rows)\\.cpp$")
set_source_files_properties(${kernel_plans} PROPERTIES COMPILE_OPTIONS "-Os;-fno-vectorize;-fno-slp-vectorize")
set_source_files_properties(${kernel_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(engine/kernels/cast.cpp PROPERTIES COMPILE_OPTIONS "${kernel_options}")
set_source_files_properties(${dialect_sources} ${op_sources} ${port_sources} PROPERTIES COMPILE_OPTIONS -Oz)

set(module_options
  -lembind -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sINCOMING_MODULE_JS_API=locateFile
  --pre-js=${PROJECT_SOURCE_DIR}/wasm/prelude.js --js-library=${PROJECT_SOURCE_DIR}/wasm/numbers_only.js
  # With the stack lowest in memory, an overflow traps instead of overwriting data.
  -Wl,--stack-first)

execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT
  OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

# Optimises a module for its size after gzip, which likes small functions, repeated expressions, and like next
# to like. Only an overflowing stack reaches low memory.
function(optimise_for_download target)
  set(tuning --one-caller-inline-max-function-size=20 --skip-pass=local-cse --low-memory-unused)
  list(JOIN tuning , passes)
  target_link_options(${target} PRIVATE -Os -sEMBIND_AOT -Wno-version-check -sBINARYEN_EXTRA_PASSES=${passes})
  set(features bulk-memory exception-handling multivalue nontrapping-float-to-int reference-types simd threads)
  list(TRANSFORM features PREPEND --enable-)
  set(script ${PROJECT_SOURCE_DIR}/scripts/order-functions.js)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script})
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${script} $<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>.wasm
      ${binaryen}/bin/wasm-opt ${features} ${tuning} -Os)
endfunction()

function(add_module name library)
  add_library(${name}_bindings OBJECT ${binding_sources} ${headers})
  set_target_properties(${name}_bindings PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name}_bindings PUBLIC ${library})
  foreach(link release quick)
    set(folder ${PROJECT_BINARY_DIR}/${link})
    add_executable(${name}_${link} ${headers})
    target_link_libraries(${name}_${link} PRIVATE ${name}_bindings)
    target_link_options(${name}_${link} PRIVATE ${module_options})
    set_target_properties(${name}_${link} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${folder} LINKER_LANGUAGE CXX)
    install(FILES ${folder}/${name}.js ${folder}/${name}.wasm DESTINATION engine COMPONENT ${link})
  endforeach()
  optimise_for_download(${name}_release)
  target_link_options(${name}_quick PRIVATE -O1 --profiling-funcs -Wno-version-check)
  set_target_properties(${name}_quick PROPERTIES EXCLUDE_FROM_ALL ON)
endfunction()

add_module(core opscope::engine)
add_module(full opscope::port)
target_compile_definitions(full_bindings PRIVATE OPSCOPE_FULL)
target_link_options(full_bindings INTERFACE -Wl,--wrap=strtod)

# `core` again with threads. Shared memory needs every object compiled for it, so there is no quick link.
add_executable(threaded ${engine_sources} ${binding_sources} wasm/threads/pool.cpp)
target_include_directories(threaded PRIVATE engine)
target_compile_features(threaded PRIVATE cxx_std_20)
target_compile_options(threaded PRIVATE -pthread)
precompile_standard_library(threaded)
target_link_libraries(threaded PRIVATE xsimd_headers)
target_link_options(threaded PRIVATE ${module_options}
  -pthread -sPTHREAD_POOL_SIZE=Module.workers -sDEFAULT_PTHREAD_STACK_SIZE=256KB -Wno-pthreads-mem-growth)
optimise_for_download(threaded)
set(folder ${PROJECT_BINARY_DIR}/release)
set_target_properties(threaded PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
install(FILES ${folder}/threaded.js ${folder}/threaded.wasm DESTINATION engine COMPONENT release)
