"""English: the words that the reader knows, by what they do. Other languages are glossed into these."""

#: What a verb says was done. Regular forms are derived.
VERBS = {
    "add": "add introduce create implement define",
    "remove": "remove delete drop rm",
    "edit": "update modify change edit refactor rewrite simplify tweak adjust extend rework revise reword reformat "
    "format expand enhance improve clarify tidy clean cleanup restructure reorganize reorganise streamline polish "
    "refresh regenerate rebuild condense shorten trim amend augment overhaul revamp modernize modernise touch "
    "reimplement redesign rephrase reorder sort harden refine teach",
    "fix": "fix correct repair resolve address",
    "rename": "rename",
    "move": "move relocate extract",
    "replace": "replace swap substitute switch migrate convert",
    "set": "set pin cap limit default configure require reschedule scale",
    "raise": "increase raise bump upgrade grow widen lengthen enlarge",
    "lower": "decrease reduce lower downgrade shrink cut narrow",
    "enable": "enable activate",
    "disable": "disable deactivate",
    "revert": "revert undo",
    "keep": "keep leave preserve retain maintain",
    # Something is brought in, but perhaps only used or offered.
    "bring": "include provide expose export register declare restore insert append support use call pass wire import "
    "adopt emit track cache store record accept write generate inject integrate ship",
    # Something goes away, but perhaps only at run time or in one place.
    "strip": "eliminate strip prune kill retire purge inline deprecate omit unset clear discard untrack",
    "other": "align allow annotate apply archive assert attach avoid backport batch bind block break bring build "
    "bundle capture cast catch centralize check close collapse collect combine comment compare complete compute "
    "consolidate copy cover decouple dedupe deduplicate defer delegate demote derive describe detect display "
    "document enforce ensure escape exclude explain factor fetch filter flatten fold force forward gate get give "
    "guard handle hide highlight hoist honor honour ignore indent init initialize install isolate link list load "
    "log loosen make map mark mention merge mock normalize note optimize override parse patch persist pick place "
    "point populate port prefer prepare prevent print promote propagate protect publish put quote raise read "
    "reference reject relax release render report reset respect restrict retry return reuse route run sanitize "
    "save scope send separate serialize share show silence skip specify speed split stabilize standardize start "
    "stop suppress surface sync test thread throw tighten treat trigger try turn unify upload validate verify wait "
    "warn wrap reflect match help be become work indicate receive produce let mirror follow satisfy accommodate "
    "achieve aid catch determine distinguish emphasize exercise find hold identify improve look manage maximize "
    "minimize perform process reach reproduce say search see select simulate take tell "
    "harmonize unexport unignore hardcode whitelist decompose",
}
IRREGULAR_PASTS = {
    "rewrite": "rewrote rewritten",
    "rebuild": "rebuilt",
    "build": "built",
    "write": "wrote written",
    "make": "made",
    "keep": "kept",
    "leave": "left",
    "grow": "grew grown",
    "shrink": "shrank shrunk",
    "run": "ran",
    "teach": "taught",
    "undo": "undid undone",
    "bring": "brought",
}

#: Words that shape a clause.
GRAMMAR = {
    "determiner": "a an the this these those its their our my some any all both each every another several",
    "filler": "also now then just additionally finally further furthermore simply fully completely entirely properly "
    "correctly explicitly altogether again back too up out we i currently today always plus intentionally deliberately",
    "and": "and & + , /",
    "preposition": "in inside within to into onto from with on across under for of at by as via per over through "
    "between around about against alongside near like during than off behind throughout "
    "beside besides above below beneath underneath atop toward towards upon beyond among amongst outside "
    "unlike despite due",
    # What follows one of these is a reason, a condition or a comparison, and no longer the change itself.
    "subordinator": "so because since when whenever if unless while whereas which that who whose where before after "
    "until once although though but instead rather without except not no never nor or either neither whether how "
    "why what e.g. i.e. eg vs vs. versus such similar otherwise hence thus therefore see cf. only it they you "
    "it's they're there",
    "auxiliary": "is are was were has have had be been being does do did doesn't don't didn't isn't aren't wasn't "
    "weren't hasn't haven't can cannot can't could couldn't would wouldn't will won't should shouldn't may might must",
    "stop": "; — – - -- :",
}

#: Nouns that say what sort of thing a name beside them is.
NOUNS = {
    "function": "function func fn method helper handler constructor macro callback predicate wrapper getter setter "
    "accessor util utility fixture decorator hook api",
    "type": "class type struct enum interface trait protocol dataclass model alias exception component variant mode",
    "member": "field property attribute member parameter param argument arg kwarg constant const variable var "
    "column table cache map counter",
    "module": "module package crate library",
    "file": "file script workflow header doc document page guide example template",
    "folder": "directory dir folder",
    "test": "test testcase case benchmark",
    "flag": "flag option switch",
    "command": "command subcommand",
    "setting": "setting key config configuration input output env override toggle permission trigger point "
    "workaround keybinding shortcut",
    "route": "route endpoint",
    "dependency": "dependency dep devdependency requirement",
}

#: Words in -ing that go on a noun phrase, as in "`x` handling code", and do not start a clause.
NOUNS_IN_ING = (
    "handling parsing logging checking matching testing caching processing tracking formatting rendering loading "
    "setting string warning mapping encoding routing timing building linking filtering sorting binding ordering"
)


#: With "A into B", these say that A goes and B stays.
ABSORBS = "consolidate inline merge fold unify collapse combine"

#: Subjects that stand for the change itself: "this commit adds...".
THE_CHANGE = "the this it commit pr patch change fix update i've we've have has"

#: These add nothing to a claim that they stand in.
BARE = (
    "to from in with as well is are was has have been i've we've your version new old unused dead obsolete legacy "
    "missing"
)

#: These rise as the time or the number that sets them falls.
INVERSE_SCALES = "frequency freq hz rate speed priority precision resolution level strictness"


NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
ROUGHLY = "about around roughly approximately approx nearly almost over under some least most than up ~ ≈ > < ≥ ≤"

#: Words that make a sentence something other than a report of fact. Each reader picks the moods that bear on it.
MOODS = {
    "condition": "if|unless|suppose",
    "occasion": "when|whenever|once",
    "duration": "until|while|in case|as soon as",
    "supposition": "whether|assume|assuming",
    "wish": "would|should|must|plan to|aim",
    "aim": "ensure|make sure",
    "need": "need|needs|require|requires|expect",
    "guess": "could|might|may",
    "doubt": "probably|maybe|think|hope",
    "hearsay": "say|says|said|claim|claims|claimed",
    "example": "for example",
    "past": "previously|formerly",
    "earlier": "earlier|initially|before",
    "plan": "todo|planned|future|upcoming|not yet",
}


def in_moods(names: str) -> str:
    return "|".join(MOODS[name] for name in names.split())


#: A sentence that holds one of these before its verb, or has no verb of change, is not about this change.
BACKGROUND = in_moods("condition occasion example past earlier") + (
    "|originally|already|used to|historically|until now|at first|first version|prior|currently|today|was|were|had|"
    "imagine|without this|upstream|old|e.g.|example|usage|tried|attempted|considered|rejected|proposed|suggested"
)
PLANNED = in_moods("wish guess plan") + (
    "|will|to do|later|follow-up|followup|follow-ups|follow up|next|eventually|plans to|need to|needs to|want to|"
    "going to|intend|consider|please|pending|deferred|can|let's|goal"
)
#: Anywhere in a sentence, these take it back.
PUT_OFF = "won't fix|wontfix|( deferred|( declined|( not done|( todo"
#: Words of BACKGROUND and PLANNED that may as well be what a part of the change is about.
ALSO_TOPICS = "usage example old next when if before can once prior rejected pending future upcoming todo"
BACKGROUND_HEADINGS = (
    "problem|background|context|motivation|root cause|cause|why|before|previous|previously|old|history|issue|bug|"
    "symptom|symptoms|reproduce|reproduction|repro|usage|example|examples|e.g.|"
    "alternative|alternatives|considered|rejected|kept|unchanged|untouched|left|remains|preserved|existing|findings|"
    "investigation|analysis|upstream|release notes|changelog|conflicts|related|see|references|workaround|failure|"
    "failures|failing|original|currently|current|steps|scenario|scenarios|behavior|behaviour|"
    "how it works|what it does|script now|reported|says|said|when|if|reverts|reverted|that pr|that commit|that change"
)
#: These head background only as the first word.
TOPIC_HEADINGS = "input output error errors warning warnings log logs workflow flow sample expected actual"
#: In a subject line, these say that an earlier commit is being mended.
REDONE = "fixup fixups backtrack reverted"
RELEASE_CHORES = "version versions changelog release"
PLANNED_HEADINGS = (
    "todo|to do|follow-up|follow-ups|followup|followups|follow up|next|future|later|remaining|not|out of scope|"
    "deferred|planned|roadmap|pending|migration|migrate|upgrading|recommendation|recommendations|recommended|"
    "suggested|proposed|proposal|known|limitations|will|should|must|need|needs|can|users|manual|action required|"
    "instructions|skipped|to|rollback|held|blocked|declined|decisions|directive|rules for|required setup|after merging|"
    "ideas|possible|potential|decision"
)
#: As its first word, these disown a list however long its lead-in is.
DISOWNING = "to declined rejected ideas possible potential alternatives that"
#: Alone, these head instructions. "Setup scripts:" heads a list of changes.
INSTRUCTION_HEADINGS = "setup deploy install run"
#: Words that a lead-in may hold and still mean that the list under it is the list of what changed.
LIST_WORDS = "key main major other following these the in this commit pr and of to summary what code source list all"

#: Opinions, which no diff can settle.
JUDGEMENTS = (
    "cleaner|simpler|nicer|clearer|safer|neater|tidier|elegant|more readable|more maintainable|more robust|"
    "more reliable|more efficient|more secure|more intuitive|much better|much faster|production-ready|"
    "production ready|bulletproof|rock solid|rock-solid|flawless|flawlessly|perfectly|seamlessly"
)
INTENSIFIERS = "much far significantly dramatically way slightly"

#: Words for settings. Those of one group stand for each other between a message and code.
SETTINGS = {
    "timeout": "timeout deadline",
    "delay": "delay sleep wait backoff pause debounce interval poll every",
    "age": "ttl retention older age expiry expire expiration stale lifetime past",
    "limit": "limit cap capped max maximum threshold budget ceiling",
    "size": "buffer size capacity room",
    "batch": "batch chunk",
    "retry": "retry retries attempts",
    "port": "port",
    "thread": "thread worker concurrency pool",
}

#: Parts of a project that a change can keep to, or keep out of.
AREAS = {
    "docs": "doc docs documentation markdown",
    "tests": "test tests testing",
    "comments": "comment comments docstring docstrings javadoc",
    "formatting": "formatting whitespace white indentation format",
    "code": "code source production prod src",
    "ci": "ci workflow workflows",
    "snapshots": "snapshot snapshots",
    "dependencies": "dependency dependencies deps",
}
#: "No Go files change."
FILE_TYPES = {"Go": "go", "Python": "py", "Rust": "rs", "Java": "java", "Ruby": "rb", "PHP": "php", "Swift": "swift"}
CHANGE_WORDS = (
    "change changes changed edit edits edited modify modifies modified modifications touch touches touched update "
    "updates updated additions diff"
)
#: What takes a part out of a claim about a whole change. The second are that only in the claim's own sentence.
EXCEPT = "except|other than|apart from|aside from|otherwise|besides"
BESIDE = "aside|bar|barring|but for|save for|excluding|plus|as well as|along with|together with"
SCOPE_PADDING = (
    "a an the this it i we is are was were has have been do does did in to of and or , & + file files commit pr patch "
    "itself all any left remain remains intentionally deliberately entirely completely space entries here also fix "
    "two three four few small minor stay stays verified confirmed that unit integration outside under made "
    "leaving leaves preserved kept by needed required necessary new"
)

#: Words that say which way a figure went.
TRENDS = {
    "fall": "reduction reduce reduced reduces decrease decreased fewer less smaller shorter lower down drop saved "
    "saving savings",
    "rise": "increase increased more additional larger bigger longer higher up growth",
    "faster": "faster speedup speed-up quicker",
    "slower": "slower slowdown",
    "either": "improvement improved improves better change further net",
}

#: Words that make a figure a measurement, where it might have been a setting.
MEASURED = (
    "took takes faster slower speedup latency throughput benchmark benchmarks measured median p50 p95 p99 peak "
    "finishes completes req/s ops/s rows/s qps rps mb/s"
)

#: What a sentence can say of a thing's state, after its name.
STATES = {
    "exists": "exists|is defined|is present",
    "gone": "no longer exists|does not exist|doesn't exist|is no longer defined",
    "unused": "is no longer used|is unused|is not used|isn't used|is never used|is no longer called|is never called|"
    "is no longer referenced|has no callers",
}
