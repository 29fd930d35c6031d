// What the trainer is told, free of LibTorch's types; lib/addon/trainer.ts describes each field.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "kernels/network_data.h"

namespace outscope {

struct Dropout {
  float words;
  float vectors;
  float layers;
  float features;
};

struct TrainerSettings {
  NetworkShape shape;
  Weights pretrained;
  bool trainsVectors;
  int frozenLayers;
  bool mixedPrecision;
  Dropout dropout;
  int threads;
  std::string device;
  bool plain;
};

struct Corpus {
  Ragged texts;
  std::vector<int32_t> labels;  // negative for out of scope
  std::vector<float> states;    // a transformer's: [tokens, width], from its frozen layers
};

struct LossTerm {
  std::string name;
  std::map<std::string, float> settings;

  float operator[](const std::string& setting) const {
    const auto found = settings.find(setting);
    if (found == settings.end()) throw std::invalid_argument(name + " needs its " + setting);
    return found->second;
  }
};

struct Recipe {
  std::vector<LossTerm> losses;
  float adversarialStep;
  float learningRate;
  float headLearningRate;
  float weightDecay;
  float gradientLimit;
};

}  // namespace outscope
