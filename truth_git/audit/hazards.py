"""Promises that docs make, and the code that speaks against each."""

from __future__ import annotations

from typing import NamedTuple

_NEVER = r"(?:never|does not|doesn.t|do not|don.t|will not|won.t|cannot|can.t)"
_PRODUCT = r"(?:^|\b(?:it|tool|server|app|program|cli|plugin|extension|agent|access|everything|all \w+))"
_SECRET = (
    r"(?:api_?key|password|passwd|secret|(?:access|auth|refresh|api|bearer)_?token|\btoken\b|credentials?|private_?key)"
)

PROMISES = {
    "no telemetry": r"\b(?:no|zero|without(?: any)?|free of) (?:\w+(?:,| or| and) ){0,2}(?:telemetry|analytics"
    r"|tracking(?=[.,;!]| or| and|$)|data collection)"
    rf"|\b{_NEVER} (?:collects?|sends?|gathers?|tracks?) (?:any )?(?:telemetry|analytics|usage|personal|you\b"
    rf"|user data|data\b)"
    rf"|\b{_NEVER} (?:phones?|calls?) home|\btelemetry-free",
    "no network": r"\b(?:no|zero) (?:\w+ (?:and|or) (?:no )?)?(?:network|internet|outbound|external)(?: (?:access"
    r"|calls?|requests?|connections?|traffic)\b|(?=[.,;!]|$))(?! (?:is )?(?:required|needed))"
    rf"|\b(?:{_NEVER}|nothing|no data)(?: ever)? leaves? (?:your|the) (?:machine|device|computer|laptop)"
    r"|\b(?:fully|completely|entirely|100%) (?:offline|local(?:ly)?)\b"
    rf"|\b{_NEVER} (?:uses?|touch(?:es)?|access(?:es)?|connects? to|contacts?) the (?:network|internet)"
    rf"|\b{_NEVER} makes? (?:any )?(?:network|http) (?:calls|requests)",
    "encrypted": r"\b(?:is|are|stored|always|fully|end-to-end) encrypted\b|\bencrypt(?:ed|ion) (?:at rest|in transit)"
    r"|\bstored securely|\bsecurely stored|\bnever (?:stored|written|saved|persisted) (?:to|on|in) (?:disk|plain)"
    rf"|\b{_NEVER} (?:stores?|saves?|writes?) (?:your |any )?(?:api keys?|passwords?|secrets?|tokens?|credentials?)",
    "read-only": rf"{_PRODUCT}\W*(?:is|are) (?:strictly |completely |entirely |fully )?read-only\b"
    r"|\b(?:strictly|completely|entirely|fully|100%) read-only|\ban? read-only (?:\w+ )?(?:tool|server|client|viewer)"
    rf"|^\W*read-only\b(?=\W*(?:$|[:.-]|by design))|\b{_NEVER} (?:writes? to|modif(?:y|ies)|changes?"
    rf"|deletes?) (?:any|your (?:files|data|system))",
    "sandboxed": r"\b(?:is|are|runs?|fully|always) sandboxed\b|\b(?:runs?|executes?"
    r"|executed) (?:\w+ )?in(?:side)? an? (?:\w+ )?sandbox"
    r"|\b(?:asks?|prompts?) (?:you )?(?:for )?(?:your )?(?:permission|approval|confirmation) before"
    rf"|\b{_NEVER} [\w ]{{1,40}} without (?:your )?(?:permission|approval)|\bsandboxed (?:execution|environment)",
    "access control": r"\brow[- ]level security|\b(?:role-based|strict|enforces?|per-user) access control|\brbac\b"
    r"|\b(?:users?|tenants?) (?:can )?only (?:see|access|read|view) their own|\bonly you can (?:see|access|read)"
    r"|\b(?:all|every) (?:\w+ )?(?:endpoints?|routes?|requests?) (?:requires?|(?:is|are) (?:authenticated|protected))",
}
#: Every promise holds one of these, so most prose need not be matched against the patterns.
PROMISE_HINT = (
    r"telemetry|analytics|tracking|data collection|network|internet|outbound|o external|leave|offline|[y%] local"
    r"|encrypt|securely|never|read-only|sandbox|permission|approval|confirmation|level security|rbac|their own"
    r"|only you|endpoint|route|request|access control|n[o'’]t [cdgmpstw]"
)


class Hazard(NamedTuple):
    #: Completes "the code ...".
    does: str
    against: tuple[str, ...]
    #: A line of code that does it holds one of these, in lower case and with no dashes or underscores...
    hints: str
    #: ...and matches this.
    pattern: str
    #: Words by which the docs would own up to it. None if it is too ordinary to need that.
    disclosed_by: str | None = None


_ANALYTICS = "posthog mixpanel amplitude sentry bugsnag rudderstack statsig aptabase applicationinsights"
HAZARDS = (
    Hazard(
        "uses an analytics or crash-reporting service",
        ("no telemetry", "no network"),
        _ANALYTICS + " segment analytics googletagmanager",
        rf"(?:\b(?:import|from|require|use|using)\b.{{0,80}}?"
        rf"|^\s*\"[\w./-]*)(?<![a-z])(?:{_ANALYTICS.replace(' ', '|')}"
        r"|@segment/|segment\.analytics|segmentio/analytics|analytics-node|@vercel/analytics"
        r"|firebase/analytics)(?![a-z])"
        r"|\b(?:posthog|mixpanel|sentry(?:_sdk)?)(?:\.|::)(?:init|capture|track)"
        r"|(?:google-analytics|googletagmanager|i\.posthog|api\.mixpanel)\.com|api\.segment\.io",
        rf"telemetry|analytics|crash report|error report|usage (?:data|stat)|{_ANALYTICS.replace(' ', '|')}",
    ),
    Hazard(
        "makes network requests",
        ("no network",),
        "requests httpx urlopen aiohttp fetch axios http reqwest ureq",
        r"(?-i:\b(?:requests|httpx|axios|https?|ureq|reqwest)(?:\.|::)(?:[gG]et|[pP]ost|put|request|NewRequest\w*"
        r"|\w*Client)\b(?:\(|::)"
        r"|\burlopen\(|aiohttp\.ClientSession\(|(?<![\w.])fetch\(\s*[\"'`]https?:)(?!.{0,40}(?:localhost"
        r"|127\.0\.0\.1))",
    ),
    Hazard(
        "bypasses a sandbox or a permission check",
        ("sandboxed", "access control", "read-only"),
        "dangerously bypasspermissions nosandbox yolo privileged dangerfullaccess allowalltools",
        r"--dangerously-[\w-]+|(?-i:bypassPermissions)|dangerously_?(?:skip|disable)\w+|--no-sandbox\b|--yolo\b"
        r"|--privileged\b|danger-full-access|--allow-all-tools",
        r"dangerously|bypass\w* ?permission|skip\w* permission|no-sandbox|yolo|--privileged|full-access"
        r"|allow-all-tools",
    ),
    Hazard(
        "uses a database client that access rules do not bind",
        ("access control",),
        "servicerole supabaseadmin createadminclient bypassrls security firebaseadmin",
        r"(?-i:service_role|SERVICE_ROLE|[sS]erviceRole|supabase(?:_a|A)dmin|createAdminClient|\bBYPASSRLS)"
        r"|disable row level security"
        r"|firebase[-_]admin",
        r"service[ _-]?role|admin (?:client|sdk)|bypass\w* (?:rls|row)|firebase.admin",
    ),
    Hazard(
        "writes a secret to disk",
        ("encrypted",),
        "write dump localstorage",
        r"^(?!.*(?:crypt|cipher|seal|hash|redact|mask|std(?:out|err)|\b(?:res|response|w)\.write))"
        r".*?(?:\b(?:write_?file(?:sync)?|write_text|write_bytes|fs::write|(?:json|yaml|toml|pickle)\.dump"
        rf"|(?:f|fh|fp|file)\.write|localStorage\.setItem)\(.{{0,160}}{_SECRET}|{_SECRET}\w*\.write_(?:text|bytes)\()",
        r"plain ?text|unencrypted|(?:key|token|secret|credential|password)s?\b[^.\n]{0,60}(?<!never )(?<!not )"
        r"\b(?:stored|saved|written|cached|kept) (?:in|to|at|on|under)|(?:stores?|saves?"
        r"|writes?)\b[^.\n]{0,40}(?:key|token|secret|credential)",
    ),
    Hazard(
        "turns off the checking of TLS certificates",
        ("encrypted",),
        "verify rejectunauthorized dangeracceptinvalidcerts",
        r"[(,]\s*verify\s*=\s*False|InsecureSkipVerify:\s*true|rejectUnauthorized:\s*false|accept_invalid_certs\(true"
        r"|_create_unverified_context",
        r"self-signed|insecure|(?:skip|disable|no)\w*[ -](?:\w+[ -]){0,2}verif",
    ),
    Hazard(
        "writes or deletes data",
        ("read-only",),
        "insert delete update drop rmtree remove unlink write rmsync",
        r"(?-i:\b(?:INSERT INTO|DELETE FROM|DROP TABLE|UPDATE \w+ SET)\b)|\b(?:rmtree|os\.remove(?:all)?"
        r"|unlink(?:sync)?|rmsync"
        r"|remove_(?:file|dir_all)|write_?file(?:sync)?|write_text|write_bytes|fs::write)\("
        r"|\bopen\(.{1,80},\s*[\"'][wa]b?[\"']",
    ),
)
