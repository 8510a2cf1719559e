# Model-written from the prompts alone, and model-labelled; each value was confirmed numerically.
- name: likelihood-notes-conditional
  problem: log-loss
  step: likelihood
  answer: P(y \mid \hat{y}) = \prod_{i=1}^{n} \hat{y}_i^{y_i} (1 - \hat{y}_i)^{1 - y_i}
  status: right
- name: likelihood-copied-from-statement
  problem: log-loss
  step: likelihood
  answer: \prod_{i=1}^n \hat{y}_i^{\,y_i} \, (1 - \hat{y}_i)^{1 - y_i}
  status: right
- name: likelihood-wikipedia-displaystyle
  problem: log-loss
  step: likelihood
  answer: '{\displaystyle L=\prod _{k=1}^{n}p_{k}^{y_{k}}\,(1-p_{k})^{1-y_{k}}}'
  status: right
- name: likelihood-widehat-reversed
  problem: log-loss
  step: likelihood
  answer: $\prod_j (1-\widehat{y}_j)^{1-y_j}\cdot\widehat{y}_j^{y_j}$
  status: right
- name: likelihood-plain-word-product
  problem: log-loss
  step: likelihood
  answer: product(p_i^y_i * (1-p_i)^(1-y_i))
  status: right
- name: likelihood-plain-bounds
  problem: log-loss
  step: likelihood
  answer: L = prod_{i=1}^n p_i^(y_i) (1-p_i)^(1-y_i)
  status: right
- name: likelihood-numpy-code-names
  problem: log-loss
  step: likelihood
  answer: np.prod(y_pred ** y_true * (1 - y_pred) ** (1 - y_true))
  status: right
- name: likelihood-numpy-power
  problem: log-loss
  step: likelihood
  answer: np.prod(np.power(p, y) * np.power(1-p, 1-y))
  status: right
- name: likelihood-greek-pi
  problem: log-loss
  step: likelihood
  answer: Π ŷ_i^(y_i) × (1-ŷ_i)^(1-y_i)
  status: right
- name: likelihood-linear-mixture
  problem: log-loss
  step: likelihood
  answer: \prod_{i=1}^{n} \left( y_i p_i + (1-y_i)(1-p_i) \right)
  status: right
- name: likelihood-two-products
  problem: log-loss
  step: likelihood
  answer: prod(yhat^y)*prod((1-yhat)^(1-y))
  status: right
- name: likelihood-summed
  problem: log-loss
  step: likelihood
  answer: L = \sum_{i=1}^{n} \hat{y}_i^{y_i}(1-\hat{y}_i)^{1-y_i}
  status: wrong
- name: likelihood-exponents-swapped
  problem: log-loss
  step: likelihood
  answer: \prod_{i=1}^{n} p_i^{1-y_i} (1-p_i)^{y_i}
  status: wrong
- name: likelihood-factors-added
  problem: log-loss
  step: likelihood
  answer: prod(p_i^y_i + (1-p_i)^(1-y_i))
  status: wrong
- name: likelihood-predictions-only
  problem: log-loss
  step: likelihood
  answer: ∏ ŷᵢ
  status: wrong
- name: likelihood-exponent-brackets-forgotten
  problem: log-loss
  step: likelihood
  answer: np.prod(y_hat**y * (1-y_hat)**1-y)
  status: wrong
- name: likelihood-multiplied-not-raised
  problem: log-loss
  step: likelihood
  answer: \prod_i y_i \hat y_i (1-y_i)(1-\hat y_i)
  status: wrong
- name: likelihood-exponent-sign
  problem: log-loss
  step: likelihood
  answer: ∏ᵢ₌₁ⁿ pᵢ^yᵢ (1−pᵢ)^(yᵢ−1)
  status: wrong
- name: likelihood-brace-left-open
  problem: log-loss
  step: likelihood
  answer: \prod_{i=1}^{n} \hat{y}_i^{y_i} (1-\hat{y}_i)^{1-y_i
  status: unreadable
- name: log-likelihood-notes-no-brackets
  problem: log-loss
  step: log-likelihood
  answer: \ell(\theta) = \sum_{i=1}^m y^{(i)} \log \hat{y}^{(i)} + (1 - y^{(i)}) \log(1 - \hat{y}^{(i)})
  status: right
- name: log-likelihood-wikipedia-spacing
  problem: log-loss
  step: log-likelihood
  answer: \ell =\sum _{k=1}^{n}\left(\,y_{k}\ln(p_{k})+(1-y_{k})\ln(1-p_{k})\right)
  status: right
- name: log-likelihood-two-sums
  problem: log-loss
  step: log-likelihood
  answer: \log \mathcal{L} = \sum_i y_i \log \hat{y}_i + \sum_i (1-y_i) \log (1-\hat{y}_i)
  status: right
- name: log-likelihood-curly-brackets
  problem: log-loss
  step: log-likelihood
  answer: \ln L = \sum_{i=1}^{N} \{ y_i \ln \hat y_i + (1 - y_i) \ln(1 - \hat y_i) \}
  status: right
- name: log-likelihood-sloppy-no-underscores
  problem: log-loss
  step: log-likelihood
  answer: sum(yi*ln(pi) + (1-yi)*ln(1-pi))
  status: right
- name: log-likelihood-plain-capital-sum
  problem: log-loss
  step: log-likelihood
  answer: log(L) = Sum[ y_i*log(yhat_i) + (1-y_i)*log(1-yhat_i) ]
  status: right
- name: log-likelihood-numpy-method
  problem: log-loss
  step: log-likelihood
  answer: (y_true*np.log(y_pred) + (1-y_true)*np.log(1-y_pred)).sum()
  status: right
- name: log-likelihood-numpy-dot
  problem: log-loss
  step: log-likelihood
  answer: np.dot(y, np.log(p)) + np.dot(1 - y, np.log(1 - p))
  status: right
- name: log-likelihood-unicode-ell
  problem: log-loss
  step: log-likelihood
  answer: ℓ = ∑ᵢ [yᵢ log(ŷᵢ) + (1 − yᵢ) log(1 − ŷᵢ)]
  status: right
- name: log-likelihood-regrouped
  problem: log-loss
  step: log-likelihood
  answer: \sum_{i=1}^n \left[ y_i(\ln p_i - \ln(1-p_i)) + \ln(1-p_i) \right]
  status: right
- name: log-likelihood-product-kept
  problem: log-loss
  step: log-likelihood
  answer: \prod_{i=1}^{n} \left[ y_i \log \hat{y}_i + (1-y_i)\log(1-\hat{y}_i) \right]
  status: wrong
- name: log-likelihood-logs-multiplied
  problem: log-loss
  step: log-likelihood
  answer: sum(y_i*ln(p_i) * (1-y_i)*ln(1-p_i))
  status: wrong
- name: log-likelihood-one-minus-log
  problem: log-loss
  step: log-likelihood
  answer: \sum_i \left( y_i \log p_i + (1-y_i)(1 - \log p_i) \right)
  status: wrong
- name: log-likelihood-minus-between-terms
  problem: log-loss
  step: log-likelihood
  answer: Σ [yᵢ·ln ŷᵢ − (1−yᵢ)·ln(1−ŷᵢ)]
  status: wrong
- name: log-likelihood-first-term-only
  problem: log-loss
  step: log-likelihood
  answer: np.sum(y_true * np.log(y_pred))
  status: wrong
- name: log-likelihood-weight-brackets-forgotten
  problem: log-loss
  step: log-likelihood
  answer: sum(y*log(yhat) + 1-y*log(1-yhat))
  status: wrong
- name: log-likelihood-log-outside
  problem: log-loss
  step: log-likelihood
  answer: \log\left( \prod_{i=1}^{n} \hat{y}_i^{y_i} (1-\hat{y}_i)^{1-y_i} \right)
  status: unfinished
- name: log-likelihood-powers-left
  problem: log-loss
  step: log-likelihood
  answer: \sum_{i=1}^n \left[ \ln(p_i^{y_i}) + \ln\left((1-p_i)^{1-y_i}\right) \right]
  status: unfinished
- name: log-likelihood-numpy-log-prod
  problem: log-loss
  step: log-likelihood
  answer: np.log(np.prod(y_pred**y_true * (1-y_pred)**(1-y_true)))
  status: unfinished
- name: log-likelihood-one-power-left
  problem: log-loss
  step: log-likelihood
  answer: sum(y_i*log(p_i) + log((1-p_i)^(1-y_i)))
  status: unfinished
- name: log-likelihood-only-product-rule
  problem: log-loss
  step: log-likelihood
  answer: ℓ = Σ log(ŷ^y × (1−ŷ)^(1−y))
  status: unfinished
- name: log-likelihood-two-logs-of-products
  problem: log-loss
  step: log-likelihood
  answer: \ln\left(\prod_i p_i^{y_i}\right) + \ln\left(\prod_i (1-p_i)^{1-y_i}\right)
  status: unfinished
- name: log-likelihood-trails-off
  problem: log-loss
  step: log-likelihood
  answer: sum(y_i log(p_i) + (1-y_i) ...
  status: unreadable
- name: loss-wikipedia-braced-fraction
  problem: log-loss
  step: loss
  answer: '{\displaystyle J(\mathbf {w} )=-{\frac {1}{N}}\sum _{i=1}^{N}\ {\bigg [}y_{i}\log {\hat {y}}_{i}+(1-y_{i})\log(1-{\hat {y}}_{i}){\bigg ]}\,,}'
  status: right
- name: loss-bce-subscript-name
  problem: log-loss
  step: loss
  answer: \mathcal{L}_{\mathrm{BCE}} = -\dfrac{1}{n}\sum_{i=1}^{n}\Big(y_i\cdot\ln(\hat{y}_i)+(1-y_i)\cdot\ln(1-\hat{y}_i)\Big)
  status: right
- name: loss-signs-inside
  problem: log-loss
  step: loss
  answer: J = \frac{1}{m}\sum_{i=1}^m \left[-y^{(i)}\log(\hat y^{(i)}) - (1-y^{(i)})\log(1-\hat y^{(i)})\right]
  status: right
- name: loss-sum-in-numerator
  problem: log-loss
  step: loss
  answer: $-\frac{\sum_{i=1}^n (y_i \ln p_i + (1-y_i)\ln(1-p_i))}{n}$
  status: right
- name: loss-minus-one-over-n-unbracketed
  problem: log-loss
  step: loss
  answer: \frac{-1}{n} \sum_{i=1}^n y_i \log(p_i) + (1-y_i) \log(1-p_i)
  status: right
- name: loss-divided-last
  problem: log-loss
  step: loss
  answer: loss = -sum(y_i*ln(yhat_i)+(1-y_i)*ln(1-yhat_i))/n
  status: right
- name: loss-plain-juxtaposed
  problem: log-loss
  step: loss
  answer: -1/n sum(y log(p) + (1-y) log(1-p))
  status: right
- name: loss-numpy-len
  problem: log-loss
  step: loss
  answer: -np.sum(y_true * np.log(y_pred) + (1 - y_true) * np.log(1 - y_pred)) / len(y_true)
  status: right
- name: loss-numpy-float-literals
  problem: log-loss
  step: loss
  answer: cost = np.mean(-y*np.log(p) - (1.0-y)*np.log(1.0-p))
  status: right
- name: loss-python-generator
  problem: log-loss
  step: loss
  answer: -sum(y[i]*math.log(p[i]) + (1-y[i])*math.log(1-p[i]) for i in range(n)) / n
  status: right
- name: loss-unicode-small-bounds
  problem: log-loss
  step: loss
  answer: −(1/n) ∑ᵢ₌₁ⁿ [yᵢ ln pᵢ + (1 − yᵢ) ln(1 − pᵢ)]
  status: right
- name: loss-en-dashes-from-blog
  problem: log-loss
  step: loss
  answer: Loss = –1/N * Σ (y_i * log(ŷ_i) + (1 – y_i) * log(1 – ŷ_i))
  status: right
- name: loss-equation-environment
  problem: log-loss
  step: loss
  answer: \begin{equation} L = -\frac{1}{n}\sum_{j=1}^{n}\left[y_j\log p_j+(1-y_j)\log(1-p_j)\right] \end{equation}
  status: right
- name: loss-not-negated
  problem: log-loss
  step: loss
  answer: \frac{1}{N}\sum_{i=1}^{N} \left( y_i \log \hat{y}_i + (1-y_i)\log(1-\hat{y}_i) \right)
  status: wrong
- name: loss-not-averaged
  problem: log-loss
  step: loss
  answer: NLL = -sum(y_i ln(p_i) + (1-y_i) ln(1-p_i))
  status: wrong
- name: loss-minus-on-first-term-only
  problem: log-loss
  step: loss
  answer: np.mean(-y_true*np.log(y_pred) + (1-y_true)*np.log(1-y_pred))
  status: wrong
- name: loss-half-from-regression
  problem: log-loss
  step: loss
  answer: J(\theta) = -\frac{1}{2m}\sum_{i=1}^{m}\big[y_i\log p_i + (1-y_i)\log(1-p_i)\big]
  status: wrong
- name: loss-squared-error
  problem: log-loss
  step: loss
  answer: (1/n) Σ (yᵢ − ŷᵢ)²
  status: wrong
- name: loss-averaged-twice
  problem: log-loss
  step: loss
  answer: -1/n * np.mean(y*np.log(y_hat) + (1-y)*np.log(1-y_hat))
  status: wrong
- name: loss-label-and-prediction-swapped
  problem: log-loss
  step: loss
  answer: -\frac1n \sum_i [\hat{y}_i \ln y_i + (1-\hat{y}_i)\ln(1-y_i)]
  status: wrong
- name: loss-in-bits
  problem: log-loss
  step: loss
  answer: -np.mean(y*np.log2(p) + (1-y)*np.log2(1-p))
  status: wrong
- name: loss-described-in-words
  problem: log-loss
  step: loss
  answer: same as before but negative and divided by n
  status: unreadable
- name: bernoulli-pmf-exponent-trick-textbook
  problem: bernoulli-pmf
  step: exponent-trick
  answer: P(y) = p^y (1-p)^{1-y}
  status: right
- name: bernoulli-pmf-exponent-trick-python
  problem: bernoulli-pmf
  step: exponent-trick
  answer: (1-p)**(1-y) * p**y
  status: right
- name: bernoulli-pmf-exponent-trick-conditional-name
  problem: bernoulli-pmf
  step: exponent-trick
  answer: $P(Y=y \mid p) = p^{y}\cdot\left(1-p\right)^{\left(1-y\right)}$
  status: right
- name: bernoulli-pmf-exponent-trick-unicode-superscripts
  problem: bernoulli-pmf
  step: exponent-trick
  answer: pʸ(1−p)¹⁻ʸ
  status: right
- name: bernoulli-pmf-exponent-trick-added
  problem: bernoulli-pmf
  step: exponent-trick
  answer: p^y + (1-p)^(1-y)
  status: wrong
- name: bernoulli-pmf-exponent-trick-same-exponent
  problem: bernoulli-pmf
  step: exponent-trick
  answer: p^{y}(1-p)^{y}
  status: wrong
- name: bernoulli-mle-log-likelihood-textbook
  problem: bernoulli-mle
  step: log-likelihood
  answer: \ell(p) = k \ln p + (n-k) \ln(1-p)
  status: right
- name: bernoulli-mle-log-likelihood-numpy
  problem: bernoulli-mle
  step: log-likelihood
  answer: k*np.log(p) + (n - k)*np.log(1 - p)
  status: right
- name: bernoulli-mle-log-likelihood-cramped
  problem: bernoulli-mle
  step: log-likelihood
  answer: klog(p)+(n-k)log(1-p)
  status: right
- name: bernoulli-mle-log-likelihood-n-for-zeros
  problem: bernoulli-mle
  step: log-likelihood
  answer: k·ln(p) + n·ln(1−p)
  status: wrong
- name: bernoulli-mle-log-likelihood-log-not-taken
  problem: bernoulli-mle
  step: log-likelihood
  answer: L(p) = p^k (1-p)^{n-k}
  status: wrong
- name: bernoulli-mle-log-likelihood-rules-unused
  problem: bernoulli-mle
  step: log-likelihood
  answer: \log\left(p^k (1-p)^{n-k}\right)
  status: unfinished
- name: bernoulli-mle-log-likelihood-powers-left
  problem: bernoulli-mle
  step: log-likelihood
  answer: ln(p^k) + ln((1-p)^(n-k))
  status: unfinished
- name: bernoulli-mle-derivative-leibniz
  problem: bernoulli-mle
  step: derivative
  answer: \frac{\partial \ell}{\partial p} = \frac{k}{p} - \frac{n-k}{1-p}
  status: right
- name: bernoulli-mle-derivative-plain
  problem: bernoulli-mle
  step: derivative
  answer: k/p - (n-k)/(1-p)
  status: right
- name: bernoulli-mle-derivative-common-denominator
  problem: bernoulli-mle
  step: derivative
  answer: ℓ'(p) = (k − np)/(p(1 − p))
  status: right
- name: bernoulli-mle-derivative-chain-rule-forgotten
  problem: bernoulli-mle
  step: derivative
  answer: dL/dp = k/p + (n-k)/(1-p)
  status: wrong
- name: bernoulli-mle-derivative-fraction-half-typed
  problem: bernoulli-mle
  step: derivative
  answer: \frac{k}{p} - \frac{n-k}
  status: unreadable
- name: bernoulli-mle-estimate-hat
  problem: bernoulli-mle
  step: estimate
  answer: \hat{p}_{\text{MLE}} = \frac{k}{n}
  status: right
- name: bernoulli-mle-estimate-plain
  problem: bernoulli-mle
  step: estimate
  answer: p = k/n
  status: right
- name: bernoulli-mle-estimate-odds
  problem: bernoulli-mle
  step: estimate
  answer: p̂ = k/(n−k)
  status: wrong
- name: network-nll-expand-textbook
  problem: network-nll
  step: expand
  answer: -\sum_{i=1}^{n} \left[ y_i \log z_i + (1-y_i) \log(1-z_i) \right]
  status: right
- name: network-nll-expand-numpy
  problem: network-nll
  step: expand
  answer: nll = np.sum(-y*np.log(z) - (1-y)*np.log(1-z))
  status: right
- name: network-nll-expand-averaged
  problem: network-nll
  step: expand
  answer: −(1/n) Σᵢ (yᵢ ln zᵢ + (1−yᵢ) ln(1−zᵢ))
  status: wrong
- name: network-nll-expand-substituted-only
  problem: network-nll
  step: expand
  answer: -\sum_{i=1}^{n} \log \big( z_i^{y_i} (1-z_i)^{1-y_i} \big)
  status: unfinished
- name: network-nll-expand-powers-left
  problem: network-nll
  step: expand
  answer: -sum(log(z_i^y_i) + log((1-z_i)^(1-y_i)))
  status: unfinished
- name: log-loss-gradient-sigmoid-derivative-in-p
  problem: log-loss-gradient
  step: sigmoid-derivative
  answer: dp/dz = p(1-p)
  status: right
- name: log-loss-gradient-sigmoid-derivative-in-z
  problem: log-loss-gradient
  step: sigmoid-derivative
  answer: \frac{e^{-z}}{(1+e^{-z})^2}
  status: right
- name: log-loss-gradient-sigmoid-derivative-in-sigma
  problem: log-loss-gradient
  step: sigmoid-derivative
  answer: σ(z)(1 − σ(z))
  status: right
- name: log-loss-gradient-sigmoid-derivative-sign-lost
  problem: log-loss-gradient
  step: sigmoid-derivative
  answer: -np.exp(-z) / (1 + np.exp(-z))**2
  status: wrong
- name: log-loss-gradient-sigmoid-derivative-tanh-rule
  problem: log-loss-gradient
  step: sigmoid-derivative
  answer: 1 − p²
  status: wrong
- name: log-loss-gradient-logit-derivative-leibniz
  problem: log-loss-gradient
  step: logit-derivative
  answer: \frac{d\ell}{dz} = p - y
  status: right
- name: log-loss-gradient-logit-derivative-negated-residual
  problem: log-loss-gradient
  step: logit-derivative
  answer: -(y-p)
  status: right
- name: log-loss-gradient-logit-derivative-sign
  problem: log-loss-gradient
  step: logit-derivative
  answer: ∂ℓ/∂z = y − p
  status: wrong
- name: log-loss-gradient-logit-derivative-stopped-at-dp
  problem: log-loss-gradient
  step: logit-derivative
  answer: -\frac{y}{p} + \frac{1-y}{1-p}
  status: wrong
- name: log-loss-gradient-logit-derivative-question
  problem: log-loss-gradient
  step: logit-derivative
  answer: chain rule?? not sure where to start
  status: unreadable
