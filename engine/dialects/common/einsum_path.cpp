#include "dialects/common/einsum_path.hpp"

#include <limits>

namespace opscope {
namespace {

struct PathSearch {
  struct Product {
    uint64_t earlier, later, labels;
    double cost;
  };

  void extend(const std::vector<uint64_t>& factors, const Ints& path, double cost) {
    if (factors.size() == 1) {
      best = path;
      least = cost;
    }
    for (size_t earlier = 0; earlier < factors.size(); ++earlier) {
      for (size_t later = earlier + 1; later < factors.size(); ++later) {
        std::vector<uint64_t> rest;
        uint64_t needed = label_bits(op.output);
        for (size_t other = 0; other < factors.size(); ++other) {
          if (other == earlier || other == later) continue;
          rest.push_back(factors[other]);
          needed |= factors[other];
        }
        const Product product = product_of(factors[earlier], factors[later], needed);
        rest.push_back(product.labels);
        if (cost + product.cost < least)
          extend(rest, path + Ints{int64_t(earlier), int64_t(later)}, cost + product.cost);
      }
    }
  }

  /// A product is remembered by its factors' labels alone, so a later one with the same labels may be
  /// misjudged.
  Product product_of(uint64_t earlier, uint64_t later, uint64_t needed) {
    for (const Product& old : known) {
      if (old.earlier == earlier && old.later == later) return old;
    }
    double cost = (earlier & later & ~needed) != 0 ? 2 : 1;
    for (size_t label = 0; label < op.sizes.size(); ++label)
      cost *= ((earlier | later) >> label & 1) != 0 ? double(op.sizes[label]) : 1;
    known.push_back({earlier, later, (earlier | later) & needed, cost});
    return known.back();
  }

  const Contract& op;
  Ints best = {};
  double least = std::numeric_limits<double>::infinity();
  std::vector<Product> known = {};
};

}  // namespace

Ints opt_einsum_path(const std::vector<uint64_t>& factors, const Contract& op) {
  PathSearch search{op};
  search.extend(factors, {}, 0);
  return search.best;
}

}  // namespace opscope
