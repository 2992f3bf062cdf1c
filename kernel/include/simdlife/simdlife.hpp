// The whole library. Link simdlife::simdlife.
#pragma once

#include <simdlife/backend.hpp>
#include <simdlife/board.hpp>
#include <simdlife/geometry.hpp>
#include <simdlife/options.hpp>
#include <simdlife/rule.hpp>
#include <simdlife/step.hpp>
#include <simdlife/version.hpp>
