"""The words that make a name unfit. The shorter a word, the more surely it must stand alone.

Write each in lower case and in its proper spelling; `matching.py` knows the disguises.
"""

from typing import NamedTuple


class Words(NamedTuple):
    """Each is a list with spaces between."""

    anywhere: str = ""
    at_start: str = ""  # of one of the name's words
    alone: str = ""
    alone_as_spelt: str = ""  # since without its Turkish letters it is another word
    innocent: str = ""  # These hold one of the others, and are passed over.


STAFF = Words(
    anywhere="""
        admin yönetici moderatör görevli superuser süperkullanıcı webmaster
        canlıdestek teknikdestek destekekibi destekhattı müşterihizmet
        sitesahibi siteyönetim sitedestek siteyetkili okeydestek resmihesap supportteam helpdesk
        gamemaster
    """,
    at_start="destek yetkili yönetim sysop mini101",
    alone="mod staff support official sistem system",
    innocent="badminton destekçi desteksiz destekle destekli mood",
)

OBSCENE = Words(
    anywhere="""
        orospu oruspu orosbu yarrak yarram yarrağ dalyarak pezevenk götveren götlek
        amınakoy amınakod amınasok hassiktir hasiktir sikeyim sikiyim ananısik anasınısik
        bacınısik senisik götünüsik ananısk ananınam götdeliğ piçkurusu piçoğlu
        kaltak sürtük orspu
        fuck asshole arsehole bitch bullshit dipshit shithead dickhead cocksuck blowjob
        handjob faggot
    """,
    at_start="""
        siktir siktiğ siktim sikerim sikici sikiş sikik sikecek sikecem sikicem sikim
        amcık amcığ yarağım yarağın taşşak taşaklı ibne yavşak gavat kahpe fahişe götoş
        amınoğl amkoy
        shit cunt whore slut wanker pussy penis vagina vajina porno pornhub nigger nigga
        bastard dumbass jackass bigdick bigcock suckdick suckmydick
    """,
    alone="""
        sik siker amk amq aq yarak taşak bok boktan
        ass arse dildo cock tits twat wank piss porn fck fuk
    """,
    alone_as_spelt="göt götü götün götünü götüm piç puşt oç amına amını",
    innocent="""
        ibnehaldun ibnesina
        sikkim cunta penisilin book shitake shiite penistone pussycat pussyfoot pussywillow niggard
    """,
)
