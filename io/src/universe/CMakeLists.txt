target_sources(simdlife_io PRIVATE
  alternating.cpp
  film.cpp
  holder.cpp
  in_memory.cpp
  on_disk.cpp
  skipping.cpp
  universe.cpp)
