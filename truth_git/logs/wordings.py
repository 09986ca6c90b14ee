"""How claims about logs are worded, and how a log tells that a job ended, in English and Chinese."""

from __future__ import annotations

from truth_git.claims.statements import COUNT, Wording
from truth_git.text.dates import MONTH
from truth_git.text.spelling import HTTP_METHODS

_THE = r"(?:the )?"
_ROUTE = (
    rf"(?<![\w/.:])`?(?:(?P<method>(?-i:{'|'.join(HTTP_METHODS)}|HEAD)) )?"
    r"(?P<route>/[\w~{<:*-][\w./~{}<>:*-]{0,200}(?<![.:]))`?(?: (?:endpoint|route|API))?"
)
_WHEN = r"[^,;，；]{0,40}?"
_ERROR = (
    r"(?:(?:the |that |this )?(?:error |exception |warning )?(?P<error>`[^`]{3,200}`|\"[^\"]{3,200}\"|「[^」]{2,200}」"
    r"|\b(?-i:[A-Z][\w.]{0,80}(?:Error|Exception|Warning)|E[A-Z]{4,20}|[A-Z]{2,20}(?:_[A-Z]{2,20}){1,5})\b)s?"
    r"(?: ?(?:errors?|exceptions?|warnings?|messages?|错误|异常))?"
    r"|\b(?:that|this|the|these|those) (?:error|exception|warning)s?|\b(?P<words>[a-z\d]{3,30}) (?:error|exception)s?"
    r"|[该此这那]个?(?:错误|异常))"
)
_JOB = r"(?:(?P<job>`[^`]{2,80}`|\b(?!job\b|the\b|it\b)[\w.-]{2,60})(?: (?:job|task|cron|run))?|the job)"
_TIME = r"(?:on |at )?(?P<date>[^,;]{4,40}(?:, \d{4})?)"
_TIMES = rf"(?:{COUNT} times|(?P<few>once|twice))"

LOG = (
    Wording(
        "silent",
        "/",
        rf"\b(?:nobody|no[ -]one|nothing|no (?:clients?|users?|callers?)) (?:has |is )?(?:still |ever )?"
        rf"(?:call(?:s|ed|ing)?|us(?:es?|ed|ing)|hits?|hitting|request(?:s|ed)) {_THE}{_ROUTE}",
    ),
    Wording("silent", "/", rf"\b(?:no|zero) (?:calls|requests|traffic|hits) (?:to|for|on) {_THE}{_ROUTE}"),
    Wording(
        "silent",
        "/",
        rf"{_ROUTE} (?:(?:is|was|has)(?:n't| not| never| no longer)(?: been)? (?:called|used|hit|requested)|is unused|"
        rf"(?:has had|had|has|gets|got|receives|received|sees|saw) (?:no|zero) (?:calls|requests|traffic|hits))",
    ),
    Wording("silent", "调用|访问|请求", rf"(?:没有人|没人|无人)再?(?:调用|访问|使用)过? ?{_ROUTE}"),
    Wording("silent", "调用|访问|请求", rf"{_ROUTE}{_WHEN}(?:没有|无人|没人|不再|未)(?:被|任何)?(?:调用|访问|请求)"),
    Wording("calls", "times|once|twice", rf"{_ROUTE} (?:was|is|has been|got) (?:called|hit|requested) {_TIMES}"),
    Wording("calls", "/", rf"{_ROUTE} (?:got|had|received|saw|served) {COUNT} (?:calls|requests|hits)\b"),
    Wording("calls", "/", rf"{COUNT} (?:calls|requests|hits) (?:to|for|on) {_THE}{_ROUTE}"),
    Wording("calls", "次", rf"{_ROUTE}{_WHEN}(?:调用|访问|请求)了? ?{COUNT} ?次"),
    Wording(
        "gone",
        "longer|anymore|any more|not|n't|stopped|gone",
        rf"{_ERROR} (?:no longer (?:occur|happen|appear|show)s?(?: up)?|(?:does|do)(?:n't| not) "
        rf"(?:occur|happen|appear) any ?more|(?:has|have|did)(?:n't| not) (?:occur(?:red)?|happen(?:ed)?|appear(?:ed)?"
        rf"|recur(?:red)?|been (?:seen|logged))|(?:has|have) stopped|(?:is|are) gone(?= since| from the log))",
    ),
    Wording("gone", "no ", rf"\bno (?:more |further |new )?{_ERROR}(?= (?:since|in the|between|on \d))"),
    Wording("gone", "出现|发生", rf"{_ERROR}{_WHEN}(?:不再|没有再?|未再?)(?:出现|发生)"),
    Wording(
        "errors",
        "times|once|twice",
        rf"{_ERROR} (?:has |have )?(?:occurred|happened|appeared|(?:was|been) (?:logged|seen)) {_TIMES}",
    ),
    Wording("job", "last", rf"{_JOB} last (?:succeeded|(?:ran|completed|finished) successfully) {_TIME}"),
    Wording("job", "last", rf"last successful (?:run of {_THE})?{_JOB} was {_TIME}"),
    Wording(
        "job",
        "成功",
        r"(?P<job>`[^`]{2,80}`|[\w.-]{2,60}|[一-鿿]{2}(?=任务|作业)) ?(?:任务|作业)?的?(?:最后|最近|上)一?次成功"
        r"(?:运行|执行)?是?[在于]? ?(?P<date>[^,;，；]{2,40})",
    ),
)

SUCCESS = (
    r"succe(?:ss|ed)|\bok\b|complete|finished|\bdone\b|passed|(?:exit|status|code|rc)\W{1,3}(?:code\W{1,3})?0\b|成功"
    r"|完成"
)
FAILURE = (
    r"unsucce|incomplete|\bnot (?:ok|succe|complete|finish|done)|success\W{1,3}false|(?:^|[^0] |[^\w ])"
    r"(?:fail(?:ed|ures?)?|errors?)\b"
    r"(?:$|[^=:\"]|\"[,}]|[=:] ?[^0n ])|abort|timed out|(?:exit|rc)\W{1,3}(?:code\W{1,3})?[1-9]|失败|未完成"
)
#: Words that narrow a claim in a way that no search here follows.
NARROWED = (
    r"(?i)\b(?:since|after|before|until|during|except|other than|apart from|besides|but|from(?! the log)|by|with"
    r"|without|per|"
    r"an? (?:day|hour|minute|second|week)|each|every|daily|directly|externally|successfully|recently|lately|this "
    r"(?:week|month|morning)|"
    r"last|past|ago|code|codebase|repo|frontend|tests?|staging|"
    rf"in {MONTH})\b|\d[-/]\d|以来|之后|以后|除了|每|代码|最近|过去"
)
