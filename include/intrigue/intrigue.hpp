// intrigue.hpp: the whole public interface, for those who prefer one include.
#pragma once

#include "intrigue/belief/scene.hpp"
#include "intrigue/ground/ground.hpp"
#include "intrigue/lang/limits.hpp"
#include "intrigue/lang/parse.hpp"
#include "intrigue/mind/psyche.hpp"
#include "intrigue/play/director.hpp"
#include "intrigue/play/save.hpp"
#include "intrigue/search/check.hpp"
#include "intrigue/search/generate.hpp"
#include "intrigue/search/report.hpp"
#include "intrigue/search/report_feelings.hpp"
#include "intrigue/search/space.hpp"
#include "intrigue/search/story_search.hpp"
#include "intrigue/version.hpp"
