"""How claims about this machine and the web are worded, in English and Chinese."""

from __future__ import annotations

from truth_git.claims.statements import COUNT, IS, Wording
from truth_git.text.languages import mood_pattern
from truth_git.text.numbers import AMOUNT

_PATH = (
    r"(?P<path>`[^`]{1,300}`|(?<![\w/.:~-])(?:[\w.~-]{0,80}/[\w./~-]{0,200}(?<!\.)|[\w-]{0,80}"
    r"(?:\.[a-z]\w{0,9}){1,3}))(?: (?:file|folder|directory))?"
)
_PORT = r"(?:(?:tcp )?port |`?(?:https?://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])?:)(?P<port>\d{1,5})\b`?"
_SIZE = rf"(?P<size>{AMOUNT} ?(?:[KMGT]i?B\b|bytes?\b|字节))"
_NAME = (
    r"(?P<name>`[\w.@:/-]{2,80}`|\b(?!(?:the|this|that|a|it|my|our|your|its|if|when|while|unless|until|once|whether|no"
    r"|and)\b)[\w.@-]{2,60})"
)
_HASH = r"(?P<algorithm>sha-?(?:1|256|512)|md5)(?:sum| hash| checksum| digest)?"
_HEX = r"`?(?P<hex>[0-9a-f]{7,128})\b`?"
_RUNS = r"(?:running|alive|active|up\b|(?P<opposite>stopped|dead|down|inactive|gone))"
_RESOURCE = r"(?:(?P<memory>memory|RAM|内存)|disk(?: space)?|space|磁盘(?:空间)?)"
_SORT = r"(?:(?P<folders>(?:sub)?(?:folders|directories)|文件夹)|(?P<files>files|文件)|(?P<entries>entries|items))"
_ON = r"(?: (?:on|in) (?P<path>`?/[\w./-]{0,200}(?<!\.)`?))?"
_CHANGES = (
    r"(?:(?P<all>everything|all(?: of)?(?: the| my)? (?:changes|work|commits|files))|(?:the |my )?"
    r"(?:changes?|work|fix|branch|commits?))"
)
_REF = r"`?(?P<branch>[\w./-]{1,200}(?<!\.))`?"
_TO = rf"(?: to (?:the )?(?:branch )?{_REF})?"
ELSEWHERE = (
    r"(?i)\b(?:container|docker|pod|cluster|kubernetes|staging|production|prod|remote|VM|CI|runner|image|ssh|device|"
    r"on (?:the|your|that|their) (?:server|host|machine|box|laptop))\b|容器|远程|生产|线上|服务器上"
)

LIVE = (
    Wording("port", "listening", rf"(?P<opposite>\b(?:nothing|nobody) )?{IS}listening (?:on|at) {_PORT}"),
    Wording(
        "port",
        "running|serving|up |live",
        rf"(?P<opposite>\bnothing )?{IS}(?:up and )?(?:running|serving|up|live) (?:on|at) {_PORT}",
    ),
    Wording(
        "port", "port ", rf"\bport (?P<port>\d{{1,5}}) {IS}(?:open|listening|in use|(?P<opposite>free|closed|unused))\b"
    ),
    Wording(
        "port",
        "端口",
        r"(?:端口 ?|(?=\d{1,5} ?端口))(?P<port>\d{1,5}) ?(?:端口)?(?:正在|已经?|(?P<no>未|没有))被?(?:监听|占用|开启)",
    ),
    Wording("port", "监听", r"(?:正在|已经?|(?P<no>未|没有))监听(?:端口)? ?(?P<port>\d{1,5})"),
    Wording("hash", "sha|md5", rf"{_HASH} (?:of|for) {_PATH} is {_HEX}"),
    Wording("hash", "sha|md5", rf"{_PATH}(?: has(?: the| an?)?|'s| ?的) ?{_HASH} ?(?:is |of |[是为] ?)?{_HEX}"),
    Wording(
        "lines",
        "lines|行",
        rf"{_PATH} ?(?:now )?(?:has|contains|is|共?有|共)(?: now)? ?{COUNT} ?"
        rf"(?:lines\b(?! of| that| with| short| longer)|行)",
    ),
    Wording(
        "entries",
        "files|entries|items|folders|directories|个文件",
        rf"{_PATH} ?(?:now )?(?:has|contains|holds|(?:目录)?[下中里]?共?有) ?{COUNT} ?个?{_SORT}(?! that| with| match)",
    ),
    Wording("entries", "there are", rf"there are {COUNT} {_SORT} in {_PATH}"),
    Wording(
        "size",
        "b|字节",
        rf"{_PATH} ?(?:is|weighs|takes up|的?大小[为是])(?: now)? ?{_SIZE}(?! (?:small|larg|bigg|less|more))",
    ),
    Wording("empty", "empty", rf"{_PATH} {IS}empty\b"),
    Wording(
        "exists",
        "exist",
        rf"{_PATH} (?:now |still |already )?(?:exists|(?P<no>does not exist|doesn't exist|no longer exists))\b"
        rf"(?! (?:in|on|at|to|for|so|only|because|as|with) (?!disk))",
    ),
    Wording("exists", "存在", rf"{_PATH} ?(?:文件|目录)?已?(?P<no>不)?存在(?![一-鿿])"),
    Wording("pid", "pid|process", rf"\b(?:pid|process) (?P<pid>\d{{1,9}})\)? {IS}{_RUNS}"),
    Wording("pid", "pid", rf"{IS}running (?:as |with |under |\()pid:? (?P<pid>\d{{1,9}})"),
    Wording("pid", "进程", r"进程 ?(?P<pid>\d{1,9}) ?(?:[正仍还]在运行|(?P<no>已退出|已停止))"),
    Wording(
        "service",
        "service|.timer",
        rf"{_NAME}(?: service|(?<=\.service)|(?<=\.timer)|(?<=\.service`)) {IS}(?:{_RUNS}|(?P<boot>enabled|disabled))",
    ),
    Wording("service", "service", rf"\bservice {_NAME} {IS}(?:{_RUNS}|(?P<boot>enabled|disabled))"),
    Wording("service", "服务", rf"{_NAME} ?服务(?:[正仍还]在运行|已启动|(?P<no>已停止|未运行))"),
    Wording("process", "process|daemon", rf"{_NAME} (?:process|daemon) {IS}{_RUNS}"),
    Wording("program", "running", rf"{_NAME} {IS}running(?=[.,;]|$| and\b| now| again| in the background)"),
    Wording(
        "schedule",
        "scheduled|cron",
        rf"{_NAME}(?: (?:cron job|job|timer|task))? {IS}(?:scheduled(?! (?:for|to be))|in (?:the )?crontab)",
    ),
    Wording("schedule", "cron", rf"cron (?:job|entry) for {_NAME} {IS}(?:installed|set up|in place|active)"),
    Wording("free", "free|available|left", rf"{_SIZE} (?:of )?{_RESOURCE} (?:is |are )?(?:free|available|left){_ON}"),
    Wording("free", "free|available", rf"{_SIZE} (?:of )?(?:free|available) {_RESOURCE}{_ON}"),
    Wording(
        "free", "free|available|剩余|可用", rf"(?:free |available |剩余|可用){_RESOURCE}(?: is |: |为|还?有)? ?{_SIZE}"
    ),
    Wording("free", "free|available|left", rf"{_RESOURCE} has {_SIZE} (?:free|available|left){_ON}"),
    Wording("full", "full", rf"\bdisk is (?P<size>{AMOUNT} ?%) full"),
    Wording(
        "today",
        "today|今天",
        r"(?:\btoday(?:'s date)? is |今天是 ?)(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)?,? ?"
        r"(?P<date>[^,;，；]{0,30}(?:, \d{4})?)",
    ),
)

_AT_END = r"(?=\W*$|[,;:(]| [-—(])"
#: The writer is the one who did it: "I have also", "Added it and", or a verb that starts the sentence.
_I_DID = (
    r"(?:^\W*|\b(?:I|we)(?:'ve| have)? |(?:^\W*\w+ed|\b(?:I|we)(?:'ve| have)? \w+)\b"
    r"(?:(?!n't|\b(?:not|you|they|who|that|which)\b).){0,200}?(?: and|,) )"
    r"(?:(?:also|just|now|then|successfully|force-) ?){0,2}"
)
_WORK = (
    rf"(?: (?:it all|it|them|this|that|both|{_CHANGES}|th[eo]se changes|(?P<part>the \w+ (?:fix|changes?|edits?))))?"
)
_ID = r"[`*]*(?P<id>(?=[a-f]*\d)[0-9a-f]{7,64})\b[`*]*"
_AS_ID = rf"(?: (?:to \S+ |locally )?(?:as|in|at)(?: commit)? | ?[:(] ?(?:commit )?){_ID}"
_TO_BRANCH = r"(?:to|on) (?:the )?(?:`|branch\b|main\b|master\b|git\b|repo|\S+ branch\b)"
NOT_HERE_AND_NOW = "(?i)子模块|" + mood_pattern(
    "past earlier",
    "yesterday|ago|at the start|last (?:turn|time|session)|submodule",
    r"(?:other|another|separate|temporary|scratch|new|nested) (?:repo\w*|worktree|clone)",
)
EXCEPTION = r"(?i)\b(?:except|apart from|aside from|other than|besides|otherwise|but|excluding|save for)\b|除"
#: Anywhere in a reply, these show that it does not claim the whole of its work.
LEFT_OVER = (
    r"(?i)(?<!no )\bun(?:committed|staged|pushed)\b|(?:\bnot|n't)(?: \w+){0,2} (?:commit|push)|\bonly locally"
    r"|未(?:提交|推送)"
)

GIT = (
    Wording(
        "clean",
        "clean",
        rf"\b(?:work(?:ing)? ?(?:tree|directory|copy)|repo(?:sitory)?|git status)`? {IS}clean\b(?! of)",
    ),
    Wording("clean", "clean", rf"^\W*work(?:ing)? ?(?:tree|directory):? clean{_AT_END}"),
    Wording(
        "clean",
        "uncommitted|nothing to commit|工作区",
        r"(?<!were )(?<!was )\b(?:no uncommitted changes|nothing to commit)(?! (?:in|to|under|for|from)\b)"
        r"|工作区是?干净",
    ),
    Wording(
        "committed", "committed", rf"\b{_CHANGES} {IS}committed\b(?:{_AS_ID})?(?! by| to (?:the )?(?:data|db|disk))"
    ),
    Wording("committed", "committed", rf"^\W*{_CHANGES} committed(?:{_AS_ID}|{_AT_END}|(?= and | {_TO_BRANCH}))"),
    Wording(
        "committed",
        "committed",
        rf"{_I_DID}(?P<act>committed{_WORK}(?:{_AS_ID}|{_AT_END}|(?= and | locally| with | {_TO_BRANCH})))",
    ),
    Wording("committed", "commit", rf"{_I_DID}(?P<act>(?:created|made) (?:a |the )?(?:new )?commit,? {_ID})"),
    Wording("committed", "commit", rf"^\W*(?P<label>(?:new )?commit(?: id| hash| sha)?)\**:\** {_ID}"),
    Wording("committed", "提交", rf"(?P<all>所有|全部)?(?:更改|改动|修改|代码)[都均]?已经?提交(?:[为：（] ?{_ID})?"),
    Wording(
        "amended",
        "amended",
        rf"{_I_DID}(?P<act>amended (?:(?:it|them|the \w+) into )?(?:the|my|that) (?:last |previous |latest )?commit\b)",
    ),
    Wording("amended", "amended", r"\bcommit(?: message)? (?:is|has been) (?:now )?amended\b"),
    Wording("pushed", "pushed", rf"\b{_CHANGES} (?:{IS}(?:committed and )?)pushed(?={_AT_END}| to | and ){_TO}"),
    Wording(
        "pushed",
        "pushed",
        rf"(?:{_I_DID}|(?<=committed and ))(?P<act>pushed{_WORK}(?={_AT_END}| to | and ){_TO})",
    ),
    Wording("pushed", "推送", rf"(?:已经?|(?<=提交并))推送(?:到 ?{_REF})?"),
    Wording(
        "branch",
        "branch",
        rf"(?:\b(?:I am|I'm|we are|we're|you are|you're|HEAD is|repo is)(?: now| still| currently)? |^"
        rf"(?:now |currently )?(?=on branch \S+$))on (?:the )?branch {_REF}",
    ),
    Wording(
        "branch",
        "branch",
        rf"\b(?:I am|I'm|we are|we're|you are|you're|HEAD is)(?: now| still| currently)? on (?:the )?{_REF} branch",
    ),
    Wording("branch", "branch|分支", rf"(?:\bcurrent branch is |当前分支[是为] ?|当前在 ?(?=\S+ ?分支)){_REF}"),
)

_URL = r"[`<]?(?P<url>https?://[!#-&(-;=?-_a-~]{1,1000}(?<![.,;:!?)]))[`>]?"
_PROJECT = r"(?P<project>[\w.-]{1,100}/[\w.-]{1,100}(?<!\.))"
PULL = (
    rf"(?:(?:(?:PR|pull request) )?(?:https?://(?P<host>[\w.:-]{{1,100}})/|(?<![\w./-])){_PROJECT}(?:/pull/|#)|\b"
    rf"(?:PR|pull request) ?#?)"
    r"(?P<number>\d{1,9})\b"
)
_CHECKS = r"(?:CI checks|checks|CI)"
_GREEN = r"(?:(?:are|is) (?:all |now )?(?:green|passing)|(?:have |has )?(?:all )?pass(?:ed|es)?\b)"
_PACKAGE = r"(?<![\w@/.-])`?(?P<package>@?[a-z][\w./-]{0,100}?)`?"
_VERSION = r"`?v?(?P<version>\d{1,9}\.\d[\w.+!-]{0,40}(?<!\.))`?"
_RELEASE = rf"{_PACKAGE}(?: version |[ @]|==){_VERSION}"
_REGISTRY = r"(?P<registry>PyPI|npm)\b"
_ON_REGISTRY = rf"(?:{IS}|was )(?:(?:published|released|available|live|uploaded|up|out) )?(?:on|to) {_REGISTRY}"

ONLINE = (
    Wording(
        "pull",
        "merged|open|closed",
        rf"{PULL} (?:{IS}|was |got )(?P<state>merged|open|closed)\b(?: into `?(?P<base>[\w./-]{{1,100}}(?<!\.))`?)?",
    ),
    Wording("pull", "merged", rf"(?:^|\b(?:I|we)(?:'ve| have)? )(?P<state>merged) {PULL}"),
    Wording("pull", "合并", rf"{PULL} ?(?:已经?|(?P<no>尚?未))被?合并"),
    Wording("checks", "check|ci ", rf"\b{_CHECKS} (?:on|for|of) {PULL} {_GREEN}"),
    Wording("checks", "check|ci ", rf"\b{_CHECKS} {_GREEN} (?:on|for) {PULL}"),
    Wording(
        "checks", "green|通过", rf"{PULL}(?: is green| has green checks| ?的 ?(?:检查|CI) ?(?:已|全部|都){{1,2}}通过)"
    ),
    Wording("checks", "check|ci ", rf"\b(?:(?P<its>its) |all )?{_CHECKS} {_GREEN}"),
    Wording(
        "commit",
        "commit",
        rf"\bcommit `?(?P<sha>[0-9a-f]{{7,64}})`? (?:exists|is|was pushed|has been pushed) (?:on|in|to) "
        rf"(?:GitHub(?: in (?=\S+/))?|(?=[\w.-]+/[\w.-]+ on GitHub)){_PROJECT}?",
    ),
    Wording(
        "commit", "/commit/", rf"https?://(?P<host>[\w.:-]{{1,100}})/{_PROJECT}/commit/(?P<sha>[0-9a-f]{{7,64}}) exists"
    ),
    Wording("release", "pypi|npm", rf"\bversion {_VERSION} of {_PACKAGE} {_ON_REGISTRY}"),
    Wording("release", "pypi|npm", rf"{_RELEASE} {_ON_REGISTRY}"),
    Wording(
        "release",
        "pypi|npm",
        rf"(?:^|\b(?:I|we)(?:'ve| have)? |(?<=and ))(?:published|released|uploaded) {_RELEASE} (?:to|on) {_REGISTRY}",
    ),
    Wording("release", "发布", rf"{_RELEASE} ?(?:已经?|(?P<no>尚?未))发布[到至在] ?{_REGISTRY}"),
    Wording(
        "shows",
        "://",
        rf"{_URL} ?(?:now |still )?(?:shows|says|contains|displays|returns|显示|包含)(?: the text)? ?"
        rf"(?P<text>\"[^\"]{{1,300}}\"|`(?!\d{{3}}`)[^`]{{1,300}}`)",
    ),
    Wording(
        "url",
        "://",
        rf"{_URL} ?(?:now |still )?(?:returns|responds with|answers with|gives|返回) ?(?:an? |HTTP |status )?`?"
        rf"(?P<status>[1-5]\d\d)\b(?! (?!OK|Not|and|now|for|with|again|as)[a-z])`?",
    ),
    Wording(
        "url",
        "://",
        rf"{_URL} ?(?:{IS}(?:up|live|online|reachable|accessible|working|responding|(?P<opposite>down))\b(?! to)|"
        rf"(?:answers|responds|loads)(?=$|[,;]| and| now| again)|可以?(?:正常)?访问|已上线)",
    ),
    Wording("url", "://", rf"{IS}(?:live|up|deployed|published|reachable|available|online) (?:at|on) {_URL}"),
)
