//! The clues in a plain question: versions, numbers, and words that show what is wanted.

use kepbot_data::{KepNumber, Provider, Stage, regex};

use super::command::{kep_number, provider_named};
use super::query::{AskedVersion, Asks, Probe};
use crate::search::{self, Atom};

/// A kind of wording that shows what is wanted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Cue {
    /// When something shipped, or where it stands.
    Status,
    HowTo,
    Gate,
    Default,
    Why,
    Upgrade,
    /// End of life, in words that mean nothing else.
    Lifetime,
    /// "Supported", which is also said of features.
    Supported,
    Schedule,
    Next,
    Latest,
    Contents,
    Removal,
    Api,
    FollowUp,
    Kubernetes,
    Digest,
}

/// English cues match whole words, and `*` stands for a word's ending. Chinese ones match anywhere.
const CUES: &[(Cue, &str)] = &[
    (
        Cue::Status,
        "ga|stable|beta|alpha|graduat*|since|when|version*|release*|kep*|proposal|eta|status|stage|yet|land*|ship*|\
        upstream|support*|default*|gate*|featuregate|available|added|introduc*|deprecat*|remov*|ready|native*|builtin|built in|\
        happened|plan*|ever|still|now|possible|can|feature|usable|fixed|\
        版|几时|何时|什么时候|啥时候|几点几|转正|毕业|稳定|正式|阶段|进展|哪步|提案|支持|支援|默认|预设|门控|特性|功能|能用|能不能|能否|可以|\
        了吗|了没|了么|有没有|废弃|弃用|淘汰|移除|原生|社区|上游|落地|状态|行不行|能",
    ),
    (
        Cue::HowTo,
        "how do i|how to|how can i|how do you|how much|difference between|help|tutorial|example|command|\
        怎么|如何|咋办|咋弄|教程|命令是|求一份|帮我|区别|多少钱",
    ),
    (Cue::Gate, "gate|gates|featuregate*|门控|特性开关"),
    (Cue::Default, "default*|enabled|out of the box|默认|预设|缺省"),
    (Cue::Why, "why|source*|evidence|how do you know|为什么|为啥|依据|来源|凭什么"),
    (
        Cue::Upgrade,
        "upgrad*|migrat*|going|go to|go from|move|moving|jump*|bump*|break*|gotcha*|pitfall*|checklist|target*|want|\
        action required|downgrad*|roll back|rollback|skip*|between|diff*|->|=>|→|\
        升|迁|跨|跳|坑|风险|目标|打算|准备上|注意|降级|回退|回滚|差异|区别|之间|换到|换成",
    ),
    (
        Cue::Lifetime,
        "eol|eos|end of life|end of support|end of standard|out of support|support end*|support window|support period|\
        support date*|support run*|extended support|standard support|lts|lifecycle|life cycle|maintained|maintenance|security fix*|\
        security patch*|security update*|backport*|patches|latest patch|last patch|final patch|newest patch|dead|expire*|sunset*|until|till|\
        still support*|how long|behind|\
        停止维护|停止支持|停止支援|停止更新|停维|停服|停更|维护|生命周期|过保|过期|到期|补丁|安全更新|还管|不管了|支持到|支援到|支持期|支持周期|扩展支持|延长支|寿命|下线|用多久|用到",
    ),
    (Cue::Supported, "support*|suport*|unsupported|支持|支援"),
    (
        Cue::Schedule,
        "freeze*|schedule|timeline|deadline*|cherry pick|冻结|日程|时间表|排期|截止|发布计划",
    ),
    (
        Cue::Next,
        "next release|next version|next minor|next patch*|next k8s|next kubernetes|下个版本|下一个版本|下一版|下次|下个补丁",
    ),
    (Cue::Latest, "latest|newest|current version|current release|最新"),
    (
        Cue::Contents,
        "new|highlight*|changelog|change*|notes|summary|overview|theme*|codename|code name|logo|named|called|\
        enhancements|features|everything|anything|list|how many|come out|came out|released|release date|what went|what graduated|\
        新特性|新功能|新增|新东西|更新|亮点|变化|变更|改动|改了|主题|代号|哪些|有啥|有什么|多少|发布|发版|释出|讲了|总结|概览|介绍|重点|清单|列",
    ),
    (
        Cue::Removal,
        "remov*|deprecat*|drop*|gone|served|no matches|移除|删|废弃|弃用|拿掉|干掉|去掉|砍|不认|不能用",
    ),
    (Cue::Api, "api|apis|apiversion*|接口"),
    (Cue::FollowUp, "and|what about|how about|it|its|that|then|那|呢|它|这个"),
    (
        Cue::Kubernetes,
        "k8s|kubernetes|kube|kubeadm|kubelet|kubectl|code freeze|enhancements freeze|docs freeze|test freeze|\
        代码冻结|特性冻结|文档冻结",
    ),
    (Cue::Digest, "this week|last week|past week|weekly|本周|这周|上周|一周|周报"),
];

/// Software whose versions look like Kubernetes'.
const OTHER_PRODUCTS: &str = "go golang rust rustc nginx istio envoy cilium calico linkerd helm terraform opentofu vault consul \
    nomad containerd docker podman runc crio cri-o coredns prometheus grafana java jdk python numpy pytorch node.js nodejs \
    kotlin elixir deno bun flink minecraft cert-manager knative keda kyverno karpenter velero rook longhorn minikube \
    vscode gitea traefik harbor argocd flux maven gradle 我的世界";

const SIGS: &str = "api-machinery apps architecture auth autoscaling cli cloud-provider cluster-lifecycle \
    contributor-experience docs etcd instrumentation multicluster network node release scheduling security storage testing ui windows";

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Question {
    /// Normalized.
    pub text: String,
    /// In the order in which they were named.
    pub versions: Vec<AskedVersion>,
    pub other_product: Option<String>,
    /// A word that is neither ours nor filler stands right before the first version.
    pub version_has_an_owner: bool,
    pub kep: Option<KepNumber>,
    pub stage: Option<Stage>,
    pub provider: Option<Provider>,
    pub sig: Option<String>,
    /// The words to search for: everything but versions.
    pub atoms: Vec<Atom>,
    cues: Vec<Cue>,
}

impl Question {
    pub(crate) fn read(text: &str) -> Self {
        let lower = text.to_lowercase();
        let spaced = spaced_words(&lower);
        let is_said =
            |phrases: &str| phrases.split('|').any(|phrase| says(&lower, &spaced, phrase));
        let Versions { versions, before_first, other_product, rest } = versions_in(text);
        let atoms = search::atoms(&rest);
        let stages = [
            (
                Stage::Stable,
                "ga|stable|graduated|production ready|generally available|转正|毕业|稳定|正式",
            ),
            (Stage::Beta, "beta"),
            (Stage::Alpha, "alpha"),
            (Stage::Deprecated, "deprecat*|弃用|废弃"),
            (Stage::Removed, "removed|removals|移除"),
        ];
        let chinese_providers =
            ["阿里", "亚马逊", "谷歌", "微软"].into_iter().filter(|name| lower.contains(name));
        let mut question = Self {
            text: text.to_owned(),
            version_has_an_owner: search::ends_in_a_name(&before_first),
            versions,
            other_product,
            kep: None,
            stage: stages
                .into_iter()
                .filter(|(_, words)| is_said(words))
                .map(|(stage, _)| stage)
                .min(),
            provider: (spaced.split(' ').chain(chinese_providers))
                .filter_map(provider_named)
                .find(|provider| *provider != Provider::Upstream),
            sig: (SIGS.split_whitespace())
                .find(|sig| spaced.contains(&format!(" sig {} ", sig.replace('-', " "))))
                .map(|sig| format!("sig-{sig}")),
            cues: CUES
                .iter()
                .filter(|(_, phrases)| is_said(phrases))
                .map(|(cue, _)| *cue)
                .collect(),
            atoms,
        };
        question.kep = question.kep_number(&lower);
        question
    }

    pub(crate) fn has(&self, cue: Cue) -> bool {
        self.cues.contains(&cue)
    }

    /// About how many words name a subject, as against asking about one.
    pub(crate) fn subject_words(&self) -> usize {
        search::subject_words(&self.atoms)
    }

    /// The words that are written in Latin letters, with their case and inner punctuation.
    pub(crate) fn latin_words(&self) -> impl Iterator<Item = &str> {
        let words = self.text.split(|c: char| !c.is_ascii_alphanumeric() && !"./-".contains(c));
        words.map(|word| word.trim_matches(['.', '/', '-'])).filter(|word| !word.is_empty())
    }

    pub(crate) fn probe(&self) -> Option<Probe> {
        let asks = match self.stage {
            _ if self.has(Cue::Default) => Asks::OnByDefault,
            Some(stage) => Asks::AtStage(stage),
            None => Asks::Usable,
        };
        self.versions.first().map(|version| Probe { version: *version, asks })
    }

    /// A number is a KEP's if the question says so, or says nothing else: builds, ports and
    /// tickets have numbers too.
    fn kep_number(&self, lower: &str) -> Option<KepNumber> {
        let linked = self.latin_words().filter(|word| word.contains('/')).find_map(kep_number);
        let labelled = || {
            let pattern = regex!(
                r"(?:kep|提案|enhancement)[ #:-]*([0-9]{1,5})(?:[^0-9.]|\.?$|\.[^0-9])|([0-9]{1,5}) ?号? ?(?:这个)?(?:kep|提案)"
            );
            let found = pattern.captures(lower)?;
            let digits = found.get(1).or_else(|| found.get(2))?;
            let follows_a_dot =
                lower.get(..digits.start()).is_some_and(|before| before.ends_with('.'));
            kep_number(digits.as_str()).filter(|_| !follows_a_dot)
        };
        let is_labelled = ["kep", "提案", "enhancement"].iter().any(|label| lower.contains(label));
        let alone = || {
            self.latin_words()
                .find_map(kep_number)
                .filter(|it| self.subject_words() <= 1 && it.0 >= 100)
        };
        linked.or_else(|| is_labelled.then(labelled).flatten()).or_else(alone)
    }
}

/// The text's Latin words, each with a space on both sides.
fn spaced_words(lower: &str) -> String {
    let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" "))
}

fn says(lower: &str, spaced: &str, phrase: &str) -> bool {
    if !phrase.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return lower.contains(phrase);
    }
    let (stem, is_open) = phrase.strip_suffix('*').map_or((phrase, false), |stem| (stem, true));
    spaced.match_indices(stem).any(|(start, _)| {
        let is_space = |at: usize| spaced.as_bytes().get(at) == Some(&b' ');
        is_space(start.saturating_sub(1)) && (is_open || is_space(start + stem.len()))
    })
}

#[derive(Default)]
struct Versions {
    versions: Vec<AskedVersion>,
    before_first: String,
    other_product: Option<String>,
    /// The text without them.
    rest: String,
}

fn versions_in(text: &str) -> Versions {
    let mut found = Versions::default();
    let mut position = 0;
    for dotted in
        regex!(r"[vV]?[0-9]+(?:\.(?:[0-9]+|x))+(?:[-+](?:eks|gke|aliyun|k3s|rke2)[a-z0-9.-]*)?")
            .find_iter(text)
    {
        let before = text.get(position..dotted.start()).unwrap_or_default();
        found.rest += before;
        position = dotted.end();
        let owner = before.trim_end_matches([' ', '-', ':', '@']).to_lowercase();
        let is_owner = |product: &&str| {
            let rest = owner.strip_suffix(*product);
            rest.is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_alphanumeric()))
        };
        match (
            OTHER_PRODUCTS.split_whitespace().find(is_owner),
            AskedVersion::read(dotted.as_str()),
        ) {
            (Some(product), _) if found.versions.is_empty() => {
                found.other_product = Some(product.to_owned())
            }
            (None, Some(version)) if found.other_product.is_none() => {
                if found.versions.is_empty() {
                    found.before_first = owner;
                }
                found.versions.push(version);
            }
            _ => found.rest += dotted.as_str(),
        }
        found.rest += " , ";
    }
    found.rest += text.get(position..).unwrap_or_default();
    found
}
