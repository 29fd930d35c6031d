/** How a family of checkpoints spells the encoder that `encoderWeightShapes` describes. */
export interface Architecture {
  /** The keys of config.json. */
  readonly keys: Readonly<
    Record<'width' | 'innerWidth' | 'heads' | 'layers' | 'activation' | 'dropout', string>
  >;
  /** What the names of a layer's tensors start with, before its number. */
  readonly layerPrefix: string;
  /** For each of our modules in a layer, theirs that are stacked to make it. */
  readonly modules: Readonly<Record<string, readonly string[]>>;
  readonly hasTokenTypes: boolean;
  /** Whether positions are numbered from just after the padding token, not from zero. */
  readonly skipsPadding: boolean;
  readonly hasDistanceBias: boolean;
}

const BERT: Architecture = {
  keys: {
    width: 'hidden_size',
    innerWidth: 'intermediate_size',
    heads: 'num_attention_heads',
    layers: 'num_hidden_layers',
    activation: 'hidden_act',
    dropout: 'hidden_dropout_prob',
  },
  layerPrefix: 'encoder.layer',
  modules: {
    attend: ['attention.self.query', 'attention.self.key', 'attention.self.value'],
    mix: ['attention.output.dense'],
    mixNorm: ['attention.output.LayerNorm'],
    expand: ['intermediate.dense'],
    contract: ['output.dense'],
    contractNorm: ['output.LayerNorm'],
  },
  hasTokenTypes: true,
  skipsPadding: false,
  hasDistanceBias: false,
};

const ROBERTA: Architecture = { ...BERT, skipsPadding: true };

const MPNET: Architecture = {
  ...ROBERTA,
  modules: {
    ...BERT.modules,
    attend: ['attention.attn.q', 'attention.attn.k', 'attention.attn.v'],
    mix: ['attention.attn.o'],
    mixNorm: ['attention.LayerNorm'],
  },
  hasTokenTypes: false,
  hasDistanceBias: true,
};

const DISTILBERT: Architecture = {
  ...BERT,
  keys: {
    width: 'dim',
    innerWidth: 'hidden_dim',
    heads: 'n_heads',
    layers: 'n_layers',
    activation: 'activation',
    dropout: 'dropout',
  },
  layerPrefix: 'transformer.layer',
  modules: {
    attend: ['attention.q_lin', 'attention.k_lin', 'attention.v_lin'],
    mix: ['attention.out_lin'],
    mixNorm: ['sa_layer_norm'],
    expand: ['ffn.lin1'],
    contract: ['ffn.lin2'],
    contractNorm: ['output_layer_norm'],
  },
  hasTokenTypes: false,
};

/** By the `model_type` of config.json. */
export const ARCHITECTURES: ReadonlyMap<unknown, Architecture> = new Map([
  ['bert', BERT],
  ['distilbert', DISTILBERT],
  ['mpnet', MPNET],
  ['roberta', ROBERTA],
  ['xlm-roberta', ROBERTA],
]);
