#include "reports/fill_template.hpp"

#include <kainjow/mustache.hpp>
#include <stdexcept>

namespace quadlaw::reports {
namespace {

using TemplateData = kainjow::mustache::data;

TemplateData template_data(const Json& value) {
  if (value.is_structured()) {
    TemplateData all(value.is_array() ? TemplateData::type::list : TemplateData::type::object);
    for (const auto& item : value.items()) {
      if (value.is_array()) {
        all.push_back(template_data(item.value()));
      } else {
        all.set(item.key(), template_data(item.value()));
      }
    }
    return all;
  }
  if (value.is_boolean()) return value.get<bool>();
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  return value.is_null() || text.empty() ? TemplateData(false) : TemplateData(text);
}

}  // namespace

std::string fill_template(std::string_view mustache, const Json& values) {
  kainjow::mustache::mustache page{std::string(mustache)};
  std::string text = page.render(template_data(values));
  if (!page.is_valid()) throw std::logic_error("a template is malformed: " + page.error_message());
  return text;
}

}  // namespace quadlaw::reports
