#include "reports/typeset.hpp"

#include <boost/regex.hpp>

namespace quadlaw::reports {
namespace {

std::string html_escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    html += special ? "&#" + std::to_string(c) + ';' : std::string(1, c);
  }
  return html;
}

// Over the bytes of UTF-8.
constexpr const char* kMarkup = R"((?x)
  (?(DEFINE)
    (?<letter> [A-Za-z] | [\xC2-\xF4][\x80-\xBF]+ )
    (?<small> [a-z] | \xCE[\xB1-\xBF] | \xCF[\x80-\x89] )
    (?<round> \( (?: [^()]++ | (?&round) )* \) )
    (?<index> (?: [a-z] | ℓ ) (?: [a-z](?!_) | [0-9] )* | [0-9]+ | (?&letter) ) )
  (?<name> \b \w+ \. [a-z] \w* | \b (?! max_ | min_ | sup_ ) [a-z]{3,} _ \w+ )
  | [_^] (?: \{ (?<braced> [^{}]* ) \} | (?<bracketed> (?&round) ) )
  | _ (?<lower> (?&index) )
  | \^ (?<upper> (?: − | - )?+ (?: (?&round) (?! / ) | (?> [0-9]+ (?: \.[0-9]+ )? ) (?! /[0-9] ) (?&small)?
                            | [a-z]{3,} | (?&letter) (?: _ (?&index) )? ) )
)";

}  // namespace

std::string typeset(std::string_view text) {
  static const boost::regex markup(kMarkup);
  std::string html;
  const char* rest = text.data();
  const char* end = text.data() + text.size();
  for (boost::cmatch found; boost::regex_search(rest, end, found, markup); rest = found[0].second) {
    html += html_escaped({rest, found[0].first});
    if (found["name"].matched) {
      html += found.str();
      continue;
    }
    const std::string bracketed = found["bracketed"].str();
    const std::string body =
        !bracketed.empty() ? bracketed.substr(1, bracketed.size() - 2)
                           : found["braced"].str() + found["lower"].str() + found["upper"].str();
    const bool raised = *found[0].first == '^';
    html += (raised ? "<sup>" : "<sub>") + typeset(body) + (raised ? "</sup>" : "</sub>");
  }
  return html + html_escaped({rest, end});
}

}  // namespace quadlaw::reports
