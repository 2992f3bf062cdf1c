add_library(simdlife_scalar OBJECT edges.cpp reference.cpp frontier.cpp states.cpp)
simdlife_target_defaults(simdlife_scalar)
# Scalar means no vector instructions, the compiler's included.
target_compile_options(simdlife_scalar PRIVATE ${simdlife_no_vectors})
