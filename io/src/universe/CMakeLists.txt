target_sources(simdlife_io PRIVATE
  film.cpp
  holder.cpp
  in_memory.cpp
  on_disk.cpp
  skipping.cpp
  universe.cpp)
