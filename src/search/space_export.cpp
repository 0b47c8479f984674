// search/space_export.cpp: writes a story space as a table or as a graph.
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "intrigue/search/space.hpp"

namespace intrigue {
namespace {

using Row = std::array<std::string, 8>;

Row headings() { return {"depth", "sequences", "explained", "goals", "nodes", "worlds", "ms", "bytes"}; }

Row cells(const SpaceDepth& row) {
  return {fmt::to_string(row.depth),
          row.sequences,
          row.explained,
          row.goals,
          fmt::to_string(row.nodes),
          fmt::to_string(row.worlds),
          fmt::format("{:.3f}", std::chrono::duration<double, std::milli>(row.time).count()),
          fmt::to_string(row.bytes)};
}

std::vector<Row> table(const std::vector<SpaceDepth>& depths) {
  std::vector<Row> rows{headings()};
  std::ranges::transform(depths, std::back_inserter(rows), cells);
  return rows;
}

}  // namespace

std::string to_text(const std::vector<SpaceDepth>& depths) {
  const std::vector<Row> rows = table(depths);
  std::array<std::size_t, std::tuple_size_v<Row>> widths{};
  for (const Row& row : rows) {
    for (std::size_t at = 0; at < row.size(); ++at) widths[at] = std::max(widths[at], row[at].size());
  }
  std::string out;
  for (Row row : rows) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      row[at] = fmt::format("{:>{}}", row[at].empty() ? "-" : row[at], widths[at]);
    }
    out += fmt::format("{}\n", fmt::join(row, "  "));
  }
  return out;
}

std::string to_csv(const std::vector<SpaceDepth>& depths) {
  std::string out;
  for (const Row& row : table(depths)) out += fmt::format("{}\n", fmt::join(row, ","));
  return out;
}

std::string to_json(const std::vector<SpaceDepth>& depths) {
  const Row keys = headings();
  std::vector<std::string> objects;
  for (const SpaceDepth& depth : depths) {
    Row row = cells(depth);
    for (std::size_t at = 0; at < row.size(); ++at) {
      row[at] = fmt::format(R"("{}": {})", keys[at], row[at].empty() ? "null" : row[at]);
    }
    objects.push_back(fmt::format("\n  {{{}}}", fmt::join(row, ", ")));
  }
  return fmt::format("[{}\n]\n", fmt::join(objects, ","));
}

std::string to_graphml(const SpaceGraph& graph) {
  std::string out = R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="depth" for="node" attr.name="depth" attr.type="int"/>
  <key id="utility" for="node" attr.name="utility" attr.type="double"/>
  <key id="goal" for="node" attr.name="goal" attr.type="boolean"/>
  <key id="action" for="edge" attr.name="action" attr.type="string"/>
  <key id="explained" for="edge" attr.name="explained" attr.type="boolean"/>
  <graph edgedefault="directed">
)";
  const auto data = [](const char* key, const auto& value) {
    return fmt::format(R"(<data key="{}">{}</data>)", key, value);
  };
  for (std::size_t number = 0; const SpaceGraph::Node& node : graph.nodes) {
    out += fmt::format("    <node id=\"n{}\">{}{}{}</node>\n", number++, data("depth", node.depth),
                       std::isfinite(node.utility) ? data("utility", node.utility) : "", data("goal", node.goal));
  }
  for (const SpaceGraph::Edge& edge : graph.edges) {
    out += fmt::format("    <edge source=\"n{}\" target=\"n{}\">{}{}</edge>\n", edge.from, edge.to,
                       data("action", absl::StrReplaceAll(edge.action, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}})),
                       edge.explained ? data("explained", *edge.explained) : "");
  }
  return out + "  </graph>\n</graphml>\n";
}

std::string to_dot(const SpaceGraph& graph) {
  std::string out =
      "digraph space {\n  label=\"Double circles are at the goal. Dashed steps are unexplained.\";\n"
      "  rankdir=LR;\n  node [shape=circle];\n";
  for (std::size_t number = 0; const SpaceGraph::Node& node : graph.nodes) {
    out += fmt::format("  {} [depth={}{}];\n", number++, node.depth, node.goal ? ", shape=doublecircle" : "");
  }
  for (const SpaceGraph::Edge& edge : graph.edges) {
    out += fmt::format("  {} -> {} [label=\"{}\"{}];\n", edge.from, edge.to,
                       absl::StrReplaceAll(edge.action, {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}}),
                       edge.explained == false ? ", style=dashed, color=gray60, fontcolor=gray50" : "");
  }
  return out + "}\n";
}

}  // namespace intrigue
