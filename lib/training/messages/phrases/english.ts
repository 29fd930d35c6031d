import type { Phrases } from './phrases.js';

const HELLO = '(hi|hi|hello|hello|hey|hey|hiya|heya|hai|hallo|howdy|yo|greetings|hola|hlo|hy|ahoy)';
const GOOD_DAY = '(good|good|good|gud) (morning|afternoon|evening|day)';
const PEOPLE =
  '(there|there|team|all|everyone|everybody|guys|folks|friend|friends|mate|buddy|sir|madam|mam|' +
  "sir or madam|sir madam|dear|bot|assistant|support|support team|again|y'all|you all|people|bro|man)";
const THANKS = '(thanks|thanks|thank you|thank you|thank u|thankyou|thx|thanx|tnx|ty|many thanks)';
const MUCH =
  '(so much|very much|a lot|alot|a bunch|a ton|a million|loads|heaps|kindly|again|once again|as always)';
const FOR_HELP =
  'for (your|the|all your|all the|any|this|that) (|||quick|kind|prompt|fast|earlier) ' +
  '(help|time|assistance|support|patience|attention|understanding|reply|response|info|consideration|effort|cooperation)';
const PLEASE = '(please|please|please|pls|plz|plse|kindly)';
const SORRY = "(sorry|sorry|so sorry|apologies|i'm sorry|my apologies|i apologise|i apologize)";
const BOTHER =
  '(to (bother|trouble|disturb|bug|pester|interrupt) (you|you again|)|to (ask|ask again)|to be a (bother|pain|nuisance|pest)|' +
  'for (bothering you|asking|the (trouble|bother|hassle|inconvenience|delay|late reply|slow reply|long message|rush|confusion)))';
const WELL =
  "((you're|you are|ur|you're all|you guys are) (|doing|keeping) (well|good|ok|okay|fine|great)|" +
  "(all|everything|everything's|all's) (is|is going|) (well|good|ok|fine)|things are (good|going well)|" +
  '(this|this email|this message|my message) finds you well|' +
  "(you had|you're having|you have|you are having) a (good|nice|great|lovely|pleasant) (day|week|weekend|morning|holiday)|" +
  'your (day|week) is going well|you (can|could) help (me|))';
const WHEN_FREE =
  '(when|whenever|if|as soon as) you (can|could|are able|are free|' +
  '(get|have|have got|find) (a|the) (chance|moment|minute|second|sec|time)|have time)';
const IF_OK =
  "if (possible|at all possible|you don't mind|you wouldn't mind|you would|you please|i may|you'd be so kind|" +
  "(that's|it's|that is|it is) (ok|okay|alright|all right|possible|no trouble|no bother|not too much (trouble|to ask|bother|hassle)))";
const DAY = '(day|one|weekend|week|evening|night|afternoon|rest of your day)';

const I = '(i|i|i|we)';
const DONT = "(don't|don't|don't|do not|do not|do not|dnt|don t|donot)";
const DIDNT = "(didn't|did not|never)";
const MY = '(my|my|my|the|the|a|a|an|our|this|that|your|some)';
const THING = `${MY} *`;
const VERB =
  '(_|_|_|_|cancel|change|send|tell|give|show|set|make|find|check|get|add|book|play|call|put|pay|turn|' +
  'update|order|help|let|remind|remove|delete|open|close|start|stop|use|take|look|go|read|transfer|reset|refund)';
const ACTION = `${VERB} (${THING}|${THING}|me ${THING}|*|it|${THING} (to|for|in|on|from|at|with|of) (*|${THING}|me))`;

export const english: Phrases = {
  openings: [
    HELLO,
    `${HELLO} (|${PEOPLE})`,
    `(|oh|well|ok|um|why) ${HELLO} (|${PEOPLE}|to you)`,
    `${GOOD_DAY} (|||${PEOPLE}|to you|to you all)`,
    `(morning|afternoon|evening) (|${PEOPLE})`,
    `dear (${PEOPLE}|sirs|customer (service|services|support|care) (|team)|help desk|^ (team|support))`,
    "(to whom it may concern|greetings and salutations|greetings from ^|happy (monday|friday|new year|holidays) (|to you|to you all)|g'day)",
    PLEASE,
    '(excuse me|pardon me|forgive me|sorry|apologies|beg your pardon|forgive the (interruption|intrusion))',
    `${SORRY} ${BOTHER}`,
    `${SORRY} if (this is|it's) (a (silly|dumb|stupid) question|the wrong place|obvious|been asked before)`,
    `(i hate to|hate to|don't mean to|i don't want to|don't want to) (bother you|be a (pain|bother)|ask)`,
    `(|i|i do|we) (hope|hoping|trust) (|that) ${WELL}`,
    "(how are you|how are you doing|how's it going|how are things|how r u) (||today)",
    "(|just|i have|i have got|got|i've got) (a|a|one|) (quick|small|short|little|silly|dumb|random|simple) (question|one|query|thing|favour|favor|request) (|||for you)",
    "(i have|i've got|got|just) (a|one) (question|query|request) (|for you)",
    '(real quick|really quick|just quickly|very quickly|just wondering|just curious|just checking|out of curiosity|just asking)',
    '(ok|okay|ok|so|well|alright|um|uh|erm|er|hmm|oh|ah|anyway|actually|btw|by the way) (|||so|then|well)',
    "(before i forget|while i am here|while i'm here|first of all|first off|one more thing|one last thing|two things|a couple of things|ps|p s|pps|also|and|but)",
    `(${WHEN_FREE}|${IF_OK})`,
    `${THANKS} (||${MUCH}|in advance) (|${FOR_HELP}|for (getting back to me|replying|helping|reading|taking the time))`,
    "(it's me again|me again|it is me again|long time customer|new here|i'm new here|first time here|nice to meet you)",
    "(i know|i'm sure|i realise|i realize) you (are|must be) (|very|really) busy",
    "(not sure|i'm not sure|don't know) if (this is the right (place|address|channel|department)|you can help)",
  ],
  closings: [
    THANKS,
    `(||ok) ${THANKS} (|${MUCH}|${PEOPLE})`,
    `(|and|ok|great) ${THANKS} (|${MUCH}) (in advance|ahead of time|${FOR_HELP}|${FOR_HELP} (with|on|in|to) this (|matter))`,
    `${THANKS} (|${MUCH}) for (helping|helping me|helping out|reading|listening|everything|looking into (this|it)|sorting this (|out)|taking the time)`,
    '(please|please|please|pls|plz|plse|pretty please|please and thank you|please and thanks)',
    `(cheers|cheers|ta|tia|tysm|tyvm|merci|gracias|much obliged|much love|god bless) (|||${PEOPLE}|${MUCH})`,
    "(|i|i'd|i would|we|we'd) (|really|greatly|truly|do) appreciate (it|that|you|ya|this|(your|the|any) (help|time|assistance|support)) (||a lot)",
    '(|it is|it would be|any help (is|would be)|your help is|that would be) (much|greatly|really|very much|) appreciated',
    "(i would be|i'd be|i am|i'm|we would be) (|so|very|most|really) (grateful|thankful|obliged)",
    "(that would|that'd|it would|it'd|that will) (be (great|lovely|amazing|awesome|brilliant|helpful|perfect|wonderful|fantastic|a (big|huge|great) help)|help a lot|really help)",
    "(you're|you are|youre|ur) (the best|a (star|lifesaver|legend|gem)|awesome|amazing)",
    '(|best|kind|warm|kindest|warmest|with kind|with best|thanks and|many) regards',
    '(best wishes|warm wishes|all the best|with thanks|with gratitude|(|yours) (sincerely|faithfully)|yours truly|sincerely yours|respectfully|warmly|gratefully|cordially|rgds)',
    `(|and|hope you) (have a (good|nice|great|lovely|wonderful|fantastic|pleasant|blessed) ${DAY}|enjoy (your|the) ${DAY})`,
    '(|ok) (bye|goodbye|bye bye|bye for now|take care|stay safe|see you|see ya|(speak|talk|chat) (|to you) (soon|later))',
    "(|i|i'm|we) (look|looking) forward to (hearing (from you|back)|your (reply|response|answer)) (||soon)",
    '((hope|hoping) to hear (from you|back) (|soon)|awaiting your (reply|response))',
    '(|i) hope (that|this) (makes sense|is ok|is clear|helps|is possible)',
    `(${WHEN_FREE}|${IF_OK}|at your (|earliest) convenience)`,
    `(|and) ${SORRY} ${BOTHER}`,
    '(asap|as soon as possible|no rush|no hurry|no pressure|no worries if not|lol|xx|xoxo|🙏|👋|🙂|😊|👍|❤️|😀)',
    `(sent from my (iphone|ipad|phone|mobile|android|tablet|^|^ ^)|get outlook for (ios|android))`,
  ],
  setApart: [
    "((that's|that is|that was|that will be) (all|it|everything) (||for now|for today|from me|i needed)|(|i'm|we're) (all set|all done)|nothing else)",
    "(|i|i've) (got to|gotta|have to|must) (go|run|dash) (||now)",
    `(${HELLO}|${GOOD_DAY}|dear|dear (mr|ms|mrs|dr)) (^|^ ^|^ ^ ^|^ team|^ support)`,
    `(${THANKS}|cheers|regards|kind regards|best regards|sincerely|best wishes|yours (sincerely|faithfully)) (|,) (^|^ ^|^ ^ ^)`,
    `${HELLO} (|,) (this is|my name is|it's) (^|^ ^|^ ^ ^)`,
    '(morning|afternoon|evening|best|yours|right|listen|look|question|first|firstly|second|secondly|finally|now|say|wait|good night|sup)',
    "(i was|i'm|i am) (hoping|wondering if) you (could|can|might) help (|me|me out)",
    '(i wonder if you (can|could) help (|me)|please advise|let me know|please let me know|any ideas)',
  ],
  joiners: [
    '(and|and|and|and|, and|, and|&|+|n)',
    ',',
    '(just|instead)',
    '(|,) (and also|and then|and also|and now|also|then|plus|oh and|oh also|as well as|after that|and after that|and afterwards)',
    "(|,) (|and) (additionally|in addition|by the way|btw|on top of that|(one other|another|one more) thing|while you're at it|on another note) (|,)",
    ', (|and) (separately|second|secondly|next|lastly|finally) ,',
    '(,|,|, but|but|, so|, just|, instead)',
  ],
  statements: [
    "(it|it's|its|that|that's|this|these|those|there|there's|they|they're|he|he's|she|she's|the|my|our|his|her|their)",
    '(everyone|everybody|everything|things|life|been|as|after|since|although|though|having|last|yesterday|sorry|where i|where we|so i|because|just got|just had|me and|hope|glad|good to|nice to|great to)',
    "(i|we) (_|was|were|had|did|got|just|finally|recently|only|also|still|used|know|think|hope|feel|like|love|made|took|put|said|told|came|do|get|take|go|look|work|actually|really _|haven't|never)",
    '(i|we) (have|am|are) (been|just|had|finally|recently|only|got|still|currently|now|also|in|on|at|a|so|very|back|out|not|writing|_)',
    "(i've|we've) (been|just|had|finally|recently|only|got|made|_)",
    "(i'm|we're) (just|still|currently|now|in|on|at|a|so|very|back|out|not|writing|_)",
  ],
  requests: [
    ACTION,
    `(can|could|would|will) you (|||please|kindly) ${ACTION}`,
    `(${I} (want|need|would like|have|am trying|wish|am going)|i'd like|i'm trying|want|need) to ${ACTION}`,
    `(${I} (want|need|would like|have|got|lost|_|just _|think|was|am)|i'd like|i'm|i've) (${THING}|*)`,
    `(how (do|can|should|would) i|can i|may i|is it possible to|is there a way to|help me|i want you to|let's|how to) ${ACTION}`,
    `(what|where|when|who|how|why|which|what's|where's|whats) (is|are|was|do|does|did|will|can|has|) (${THING}|i *|you *|it *)`,
    `(how (much|many|long|old|far|often)|what (time|day|kind of|type of)) (*|is ${THING}|do i *|are you|is it)`,
    `(is|are|do|does|did|has|have|was|will|should|am) (${THING}|i *|you *|there *|it *)`,
    `${THING} (is|was|has|are|keeps|_) (*|${THING})`,
    `(tell me|show me|give me|let me know|i need to know|i want to know|i'd like to know|do you know) (${THING}|(what|how|if|when|where|about) *)`,
    '(*|_|_ _|yes|no|yeah|nope|maybe|not sure|help|that is *|it is *|this is *|you are *|there is *)',
    `(${ACTION}|what is ${THING}) (today|tomorrow|now|right now|again|soon|later|for me|for you|there|here|too|as well|at all|first|this (morning|afternoon|evening|week|weekend)|in the (morning|afternoon|evening)|every (morning|day)|tomorrow (morning|afternoon|evening|night)|_ morning|next week|in advance)`,
    `(in|on|for|at|if|when|after|before) (*|${THING}) (${ACTION}|what is ${THING}|how *)`,
    `(how (do|would|can) (you|i|they) (say|spell)|translate|what is the (_|) word for|what does|(say|tell _|text _|tell them)) (hello|hi|goodbye|thank you|thanks|please|sorry|good morning|excuse me|how are you) (|in _|in _|to *|mean)`,
    `(what is|what's|is it|is this|is ${THING}|are they|will it be|which is) (|a|the) (good|best|great|nice|ok|okay|possible|right|well|fine) (|*|*|to ${ACTION})`,
    `(good|best|great|nice|quick|morning|evening|right|first|second|well|support|team|customer|help|time|day) (_|_ *)`,
    `(can you|could you|will you|please can you|i need you to) help (me|me|) (with *|${ACTION}|to ${ACTION})`,
    `(i need|i want|can i get|i could use) (|some) (help|assistance|support) (|with *|_ *)`,
    `(i have|i've got) a (question|query|request|problem) (about|on|regarding|with) (*|${THING})`,
    `(talk|speak|chat|connect me|put me through) (to|with) (|a|the|your) (team|support|support team|customer (service|support|care)|people|assistant|man|bot|_)`,
    `(|${I}|${I}|why) (can't|cannot|cant|couldn't|can not|won't|am unable to|not able to|am not able to) (${ACTION}|*)`,
    `(|${I}|${I}|${I}|i still|i really) ${DONT} (know|remember|understand|see|have|recognise|recognize|think|like|get|recall|believe|care|seem|mind|feel) (${THING}|*|(how to|why|what|where|if) *|)`,
    `(${I}|they|you|why|if i|what if i|that|${THING}) ${DONT} (${ACTION}|*)`,
    `(|${I}|${I}|you|it|${THING}) (${DIDNT}|haven't|have not|hasn't|has not|still haven't|have never) (get|got|receive|received|arrive|arrived|come|came|work|see|seen|hear|heard|go through|show up|_) (|${THING}|*|yet)`,
    `${I} (${DIDNT}|haven't) (make|made|do|did|authorise|authorize|recognise|buy|use|order|know|take) (${THING}|it|*)`,
    `(it|${THING}|why|why is ${THING}) (doesn't|does not|isn't|is not|won't|will not|wasn't|was not|aren't|not) (work|working|*|${ACTION})`,
    `(|please) ${DONT} (forget|let me forget|want to forget|want to miss) (to ${ACTION}|*)`,
    `(i|it|that|${THING}) (shouldn't|should not) (have|have been|be there|be here|be) (|*)`,
    `(i'm|i am|we're|we are) not (getting|receiving|seeing|finding|sure|able|happy|satisfied|familiar|allowed|aware) (${THING}|*|)`,
    `(remind me|tell me|make sure) (to not|not to|i ${DONT}) (forget|miss) *`,
    `(no|not|still no|there is no|i have no|i've had no|nothing|never) (_|*|${THING})`,
    `${I} (no longer|${DONT}) (want|need|use) (it|this|that|them|my *|this *|the *) (anymore|any more|any longer)`,
    `${I} no longer (want|need|use|have) (it|${THING}|_)`,
  ],
  negated: [
    `[${DONT}] ${ACTION}`,
    `[(${DONT}|${DONT}|never|${DONT} ever|${DONT} you|${DONT} you dare|do not ever|${DONT} actually|${DONT} bother to|${DONT} try to)] (${ACTION}|*)`,
    `[((no|wait no|no wait|actually no|whatever you do|i changed my mind|i've changed my mind|on second thought) (|,)|just|make sure you|be sure you|i said|you must|you should|you can|let's|better|best) (${DONT}|not|never)] ${ACTION}`,
    `[(|${I}|${I}|${I}|i really|i definitely|i actually) ${DONT} (||really|actually) (want|want|need|wish|intend|plan|mean) (to|to|you to|anyone to|u to)] (${ACTION}|${VERB}|*)`,
    `[(|${I}|${I}|${I}) ${DONT} (want|need|wanna|require)] (a *|an *|any *|_|${THING})`,
    `[(no|wait no|i changed my mind|i've changed my mind|on second thought) (|,) (i don't want to|i'm not going to|no need to)] ${ACTION}`,
    `[${I} no longer (want|need|wish) (to|you to)] ${ACTION}`,
    `[(|there is|there's) no (need|reason) (to|for|for you to)] (${ACTION}|${THING})`,
    `[(i'm|i am|we're|we are|im|i was) not (trying|going|looking|asking|asking you|planning|ready|wanting|here|telling you) (to|to|for)] (${ACTION}|${VERB}|${THING})`,
    `[(i'm|i am|we are|) not interested in] *`,
    `[${I} ${DIDNT} (ask|asked|want|wanted|mean|meant|intend|intended|say|said|tell you|told you) (to|you to|for)] (${ACTION}|${THING})`,
    `[${I} ${DIDNT} (request|requested)] ${THING}`,
    `[(i'd|i would|we'd|we would) (rather|prefer|prefer it if|prefer that) (not|not to|you didn't|you not|you ${DONT})] ${ACTION}`,
    `[(i|we) (would not|wouldn't) (like|want) (to|you to)] ${ACTION}`,
    `[(you|you|we) (shouldn't|should not|mustn't|must not|needn't|need not|${DONT} (have|need) to|are not to)] ${ACTION}`,
    `[((i've|i have|i|we) decided|i told you|i asked you|i'm asking you|be sure|make sure|remember|try|be careful) (not to|to not)] ${ACTION}`,
    `[(under no circumstances|on no account|in no case) (|should you)] ${ACTION}`,
    `[(i'm|i am|we're|we are) not] _ (${THING}|it|)`,
    `[${I} (won't|will not|${DONT} think (i|we) (want|need|should) (to|to|))] (${ACTION}|${THING})`,
    `(i told you|i asked you|i said|remember) * [not to] ${ACTION}`,
    `[(|no|no ,|wait|actually|actually no ,|please) (never mind|${DONT}|${DONT} do (it|that)|no way)]`,
    `[please ${DONT}]`,
    `[(refrain from|hold off on|${DONT} bother|i have no (intention of|wish to|desire to|plans to|need to|need for))] *`,
    `[(can|could|would) you (|please) not] ${ACTION}`,
    `[(the last thing i (want|need) is (to|for you to)|it's not necessary to|it is not necessary to|never mind)] (${ACTION}|${THING})`,
    `(*|${THING}) [(please ${DONT}|(|${I}) ${DONT} (want|need|wish) (to|you to)|no need to|do not|don't)] ${ACTION}`,
    `${THING} [(is not needed|isn't needed|is no longer needed|is not necessary|should not be|shouldn't be|must not be)] (|_|_)`,
  ],
  negatives:
    "not|no|never|don't|didn't|wouldn't|shouldn't|mustn't|needn't|isn't|refrain|won't|dnt|don t|donot|hold off|last thing",
};
