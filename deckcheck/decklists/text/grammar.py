"""Everything that a line of a list can be. A line that fits no rule here is unread.

Words in capitals are kinds of token and of gap, from `tokens`. `|` is a choice, `?` at most once, `*` any number of
times, `+` at least once, and `{12}` once to twelve times. A number in square brackets is what a rule costs each time it
is used. Of the ways in which one kind of line fits, the cheapest are kept: words are a remark or an unknown name only
if nothing explains them.
"""

from __future__ import annotations

from deckcheck.decklists.text.parser import Grammar

GRAMMAR = Grammar(
    """
    # Kinds of line                                                                  as in
    card_line       = (label COLON)? entries                                       # Back row: 4 Archer, Priest x2
    summed_line     = (label COLON)? counted_so sum                                # King, 20 Archers = 21 cards
    numbered_line   = row card_line                                                # 12. Blaze
    figure_line     = row? figure_entry                                            # Blaze (1), where that is its moons
    remarked_line   = row? (entry COMMA)* remarked                                 # 4 Archer, my best unit
    each_line       = (label COLON)? (share entries | entries share)               # 4 each of Archer and Priest
    count_line      = of_count* (share | count) of_count*                          # 3-ofs:
    total_line      = of_total* stated of_total* (breakdown | plus_leader)?        # Total: 50
    heading_line    = STOPPED? counted_topic further* afterword?                   # Boosters (4)
    detail_line     = ABOUT COLON (chatter | number | SIGN | SCORE)+               # Player: Roy
                    | (ASIDE | SIDE) NEGATION                                      # Sideboard: none
                    | STAR (COLON | FILLER+) LEADER FILLER* | LEADER COLON STAR    # ★ = MC
    name_line       = NAME COLON anything+                                         # Deck name: Red rush
    statement_line  = said* (LEADER said* subject | subject said* LEADER) said*    # My MC is Marth
    prose_line      = (chatter | CARD | AGAIN | SCORE | SIGN | STAR | TALLY | STRUCK | ART)+
                    | (chatter | number | SCORE | SIGN | TALLY | ROW)+

    # The cards of a line
    entries         = entry (joint entry)* | run
    joint           = COMMA AND? | AND
    entry           = lead* card extra*
                    | lead* figure? count detail_before* card detail*
                    | figure? lead* card detail* count detail*
    figure_entry    = lead* named extra* figure (extra | figure)* | figure lead* named extra*
    remarked        = lead* (count lead* named extra* | named extra* count extra*) COMMA remark
    run             = (sole | counted_first) counted_first+ sole? | counted_first sole   # King 10 Soldier 10 Archer
                    | (sole | counted_last) counted_last+ sole? | counted_last sole
                    | uncounted (SPACE uncounted)+                                 # B01-008 B01-008
    counted_so      = (sole | counted_first) (joint? (sole | counted_first))+
                    | (sole | counted_last) (joint? (sole | counted_last))+
    sum             = COLON stated_cards | TOTAL+ stated CARDS?
    stated_cards    = AMOUNT
    sole            = SOLE
    counted_first   = count again? named (again | ART)*
    counted_last    = again? named (again | ART)* count
    uncounted       = named ART?
    count           = NUMERAL | COUNT | AMOUNT
    share           = shared EACH OF? | EACH shared
    shared          = number
    row             = ROW

    card            = named | description | unknown
    named           = CARD | CODE
    description[2]  = UNIT | (TRAIT | SET)
    unknown[5]      = unknown_word (unknown_word | swallowed){12}? | swallowed (unknown_word | swallowed){12}
    unknown_word[1] = WORD | TERM | UNIT | VALUE | TRAIT | SET | MEASURE | SIGN | DOUBT | TIMES | ART | AGAIN
    swallowed[6]    = CARD | CODE | NUMERAL | COUNT | AMOUNT | SCORE | TALLY

    # What may stand beside a card
    lead            = beside | front_mark | front_remark | article
    extra           = beside | back_mark | back_remark | CARDS
    detail_before   = lead | TALLY | figure
    detail          = extra | TALLY | figure | tick
    beside          = again | clue | star | ART | ARROW | STRUCK | STAMP | TIME | doubt | name_words
    again[1]        = AGAIN
    clue            = TRAIT | SET | value
    value[2]        = VALUE
    name_words[5]   = name_word{12}
    name_word[1]    = NAMING
    figure          = FACT
    star            = STAR
    doubt           = DOUBT
    tick[1]         = TIMES
    article[1]      = ARTICLE | FILLER | OF
    front_mark      = set_off_mark | plain_mark
    set_off_mark[4] = BREAK mark BREAK
    back_mark       = APART mark end
    mark            = idle* (LEADER | ASIDE | INSIDE | SIDE | OTHER_LEADER) idle*
    plain_mark[1]   = (LEADER | ASIDE | INSIDE) FILLER*
    front_remark[4] = BREAK remark BREAK
    back_remark[1]  = APART remark end
    remark          = remark_word{40}
    remark_word[1]  = chatter
    end             = BREAK | COMMA

    # Headings, and the labels that are headings on the line of their cards
    label           = counted_topic | own_topic subtotal? | total_label
    total_label[1]  = of_total* subtotal of_total*
    counted_topic   = subtotal? topic | topic subtotal
    further[1]      = SIGN? number KIND | KIND (number | SCORE)                    # Characters (18) +1 mutant
    topic           = inside | aside | leader | kinds | deck | others
    inside          = chatter* INSIDE
    aside           = idle* (ASIDE | SIDE) (idle | ASIDE | SIDE)*
                    | qualifier? ASIDE qualifier? | own_topic BREAK ASIDE
    leader          = (idle | STAR)* LEADER (idle | LEADER | DECK | STAR)*
    kinds           = (idle | DECK)* kind (idle | DECK | kind | SCORE | SIGN)* | idle* CARDS
    deck            = (idle | TITLE)* DECK (idle | DECK | TITLE)*
    others          = idle* OTHER (idle | KIND)*
    kind            = KIND | TRAIT | SET | unit_kind
    unit_kind[2]    = UNIT
    qualifier[1]    = WORD | KIND | TITLE | OTHER
    own_topic[2]    = remark_word{12}
    subtotal        = stated
    stated          = NUMERAL | COUNT | AMOUNT | FRACTION
    plus_leader     = (SIGN | AND | COMMA) (FILLER | ARTICLE)* (LEADER | SOLE)     # 30 cards + Leader
    afterword[3]    = BREAK (remark_word | STAR){12}
    breakdown[3]    = BREAK (remark_word | STAR | number | SIGN){12}               # 50 cards (49 + MC)

    # Words
    idle            = FILLER | CARDS | OF | AND | ARTICLE | TOTAL | QUANTITY | TALLY
    of_count        = FILLER | CARDS | OF | ARTICLE | PLAYED | TALLY
    of_total        = idle | DECK | INSIDE
    number          = NUMERAL | COUNT | AMOUNT
    subject         = CARD | CODE | UNIT
    said            = WORD | TERM | TRAIT | AGAIN | IS                              # `est` is a unit too
    chatter         = WORD | TERM | UNIT | TRAIT | SET | MEASURE | STAMP | TIME | DOUBT | ARROW | TIMES
    anything        = chatter | number | CARD | CODE | AGAIN | ART | SCORE | SIGN | STAR | TALLY | STRUCK
    """,
    # The rules whose tokens are given a meaning afterwards.
    captured="""
    label row shared entry figure_entry remarked sole counted_first counted_last uncounted
    count named description unknown again clue name_words figure star doubt mark plain_mark remark
    afterword breakdown plus_leader sum stated subject inside aside leader kinds deck others own_topic
    """,
)
