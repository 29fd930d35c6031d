// What both addons are told about a network and its input; lib/addon/network.ts describes each.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "kernels/kernels.h"
#include "kernels/packing.h"

namespace outscope {

inline void require(bool condition, const char* expectation) {
  if (!condition) throw std::invalid_argument(expectation);
}

// The floor under a length that divides, so that a zero vector stays zero.
inline constexpr float kSmallestLength = 1e-12F;

struct BiLstmShape {
  int vocabulary;
  int vectorSize;
  int hiddenSize;
  int layers;
  bool poolsMax;

  int featureSize() const { return kDirections * hiddenSize; }
  int gateSize() const { return kGates * hiddenSize; }
  int inputSize(int layer) const { return layer == 0 ? vectorSize : featureSize(); }

  static std::string weightName(int layer, const char* part) {
    return "lstm." + std::to_string(layer) + "." + part;
  }

  void check() const {
    require(vocabulary > 0 && vectorSize > 0, "a network has no empty dimension");
    require(layers > 0 && layers <= 8, "a network has from 1 to 8 layers");
    require(hiddenSize > 0 && hiddenSize <= 4096 && hiddenSize % kHiddenAlignment == 0,
            "the hidden size must be a multiple of 16, up to 4096");
  }
};

struct TransformerShape {
  int vocabulary;
  int positions;
  int width;
  int innerWidth;
  int heads;
  int layers;
  float normEpsilon;
  bool poolsFirst;
  bool hasDistanceBias;

  int featureSize() const { return width; }
  int headSize() const { return width / heads; }
  int distances() const { return 2 * positions - 1; }

  static std::string weightName(int layer, const char* part) {
    return "layer." + std::to_string(layer) + "." + part;
  }

  void check() const {
    require(vocabulary > 0 && positions > 0 && positions <= 4096,
            "a transformer needs tokens, and from 1 to 4096 positions");
    require(layers >= 0 && layers <= 64, "a transformer has up to 64 layers");
    for (const int size : {width, innerWidth}) {
      require(size > 0 && size <= 16384 && size % kHiddenAlignment == 0,
              "a transformer's widths must be multiples of 16, up to 16384");
    }
    require(heads > 0 && width % heads == 0, "the heads must divide the width");
    require(normEpsilon > 0, "a layer norm's epsilon must be above zero");
  }
};

using EncoderShape = std::variant<BiLstmShape, TransformerShape>;

struct NetworkShape {
  EncoderShape encoder;
  int classes;
  float cosineScale;  // zero for a linear head
  int prototypes;     // rows of a served cosine head for each class

  int featureSize() const {
    return std::visit([](const auto& shape) { return shape.featureSize(); }, encoder);
  }
  int headRows() const { return classes * prototypes; }
  bool hasCosineHead() const { return cosineScale > 0; }

  void check() const {
    require(classes > 0, "a network has no empty dimension");
    require(prototypes == 1 ||
                (hasCosineHead() && prototypes > 1 && prototypes <= 256 && classes <= 65536),
            "only a cosine head has prototypes, and at most 256 a class");
    std::visit([](const auto& shape) { shape.check(); }, encoder);
  }
};

using Weights = std::map<std::string, std::vector<float>>;

// The tensor `name`, which must hold `size` values, from a map of vectors or of spans.
template <typename Tensors>
auto weightNamed(const Tensors& tensors, const std::string& name, int64_t size) {
  const auto found = tensors.find(name);
  if (found == tensors.end() || std::ssize(found->second) != size) {
    throw std::invalid_argument("the tensor " + name + " must hold " + std::to_string(size) +
                                " values");
  }
  return std::span(found->second.data(), found->second.size());
}

// Lists of numbers, end to end: texts of tokens, or batches of rows.
class Ragged {
 public:
  // Checks every offset, and that each value is in [0, bound), so that users need not.
  Ragged(std::span<const int32_t> values, std::span<const int32_t> offsets, int bound)
      : values_(values.begin(), values.end()), offsets_(offsets.begin(), offsets.end()) {
    require(!offsets_.empty() && offsets_.front() == 0 && offsets_.back() == std::ssize(values_) &&
                std::ranges::is_sorted(offsets_),
            "offsets must rise from zero to the number of values");
    require(std::ranges::all_of(values_, [&](int32_t each) { return each >= 0 && each < bound; }),
            "a token or row index is out of range");
  }

  int size() const { return static_cast<int>(offsets_.size()) - 1; }
  int offset(int list) const { return offsets_[list]; }
  int length(int list) const { return offsets_[list + 1] - offsets_[list]; }
  std::span<const int32_t> operator[](int list) const {
    return std::span(values_).subspan(offsets_[list], length(list));
  }

  void checkLengths(int most) const {
    for (int list = 0; list < size(); ++list) {
      require(length(list) > 0 && length(list) <= most,
              "a text must have a token, and no more than the network has positions");
    }
  }

 private:
  std::vector<int32_t> values_;
  std::vector<int32_t> offsets_;
};

}  // namespace outscope
