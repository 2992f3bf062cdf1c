// The whole library. Link simdlife::simdlife.
#pragma once

#include <simdlife/ash.hpp>
#include <simdlife/backend.hpp>
#include <simdlife/board.hpp>
#include <simdlife/count.hpp>
#include <simdlife/editing.hpp>
#include <simdlife/evolve.hpp>
#include <simdlife/geometry.hpp>
#include <simdlife/highest_first.hpp>
#include <simdlife/history.hpp>
#include <simdlife/options.hpp>
#include <simdlife/packed_board.hpp>
#include <simdlife/plane.hpp>
#include <simdlife/quadtree.hpp>
#include <simdlife/render.hpp>
#include <simdlife/repeat.hpp>
#include <simdlife/row_store.hpp>
#include <simdlife/rule.hpp>
#include <simdlife/step.hpp>
#include <simdlife/tuning.hpp>
#include <simdlife/version.hpp>
