import{$ as Gt,A as un,B as J,C as Ft,D as yt,E as z,F as bt,G as kt,H as Fn,I as xt,J as Gn,K as jn,L as Dn,M as K,N as $,O as it,P as wn,Q as X,R as lt,S as a,T as W,U as ut,V as mt,W as pt,X as zn,Y as qn,Z as dt,_ as k,a as B,aa as mn,b as v,ba as b,c as U,ca as O,d as Z,da as x,e as c,ea as Un,f as gt,fa as Yn,g as _,ga as Vn,h as j,ha as jt,i as A,ia as Dt,j as Nt,ja as Jn,k as Y,ka as Kn,l as V,la as Xn,m as S,ma as Qn,n as vt,na as Zn,o as Ht,oa as wt,p as Wt,pa as te,q as R,r as h,s as vn,t as y,u as D,v as w,w as H,x as Hn,y as tt,z as Wn}from"/static/shared.js";var ho=1e3,pn=null;function ne(){let t=D();(t?.phase==="playing"||t?.phase==="round_over")&&t.me.id!==void 0&&!t.paused?pn??=navigator.wakeLock?go():yo():(pn?.(),pn=null)}function go(){let t=()=>navigator.wakeLock.request("screen").catch(()=>null),n=t(),e=()=>{n=n.then(o=>o&&!o.released?o:t())};for(let o of bt)addEventListener(o,e);return()=>{for(let o of bt)removeEventListener(o,e);n.then(o=>o?.release())}}function yo(){let t=Object.assign(document.createElement("canvas"),{width:16,height:16}),n=()=>t.getContext("2d")?.fillRect(0,0,t.width,t.height);n();let e=t.captureStream?.();if(!e)return()=>{};let o=document.createElement("video");Object.assign(o,{className:"awake",muted:!0,playsInline:!0,srcObject:e}),o.setAttribute("aria-hidden","true"),document.documentElement.append(o);let s=()=>{n(),navigator.audioSession&&z&&o.muted&&(e.addTrack(z.createMediaStreamDestination().stream.getTracks()[0]),Object.assign(o,{muted:!1,srcObject:new MediaStream(e)})),o.paused&&o.play().catch(()=>{})};s();let r=setInterval(s,ho);for(let i of bt)addEventListener(i,s);return()=>{clearInterval(r);for(let i of bt)removeEventListener(i,s);for(let i of e.getTracks())i.stop();o.srcObject=null,o.remove()}}var nt=t=>t[0]==="W"?t:t.slice(1),Tt=({table:t})=>t?.side==="night"?"day":"night",F=(t,n,e="",o=Wt(t))=>k(`card/${n}`,e,o),q=(t,n,e=Wt(t))=>F(t,n,W(n),e);function Q(t){let n=t.room.rules.deck==="two_sided"?Tt(t):Wt(t);return k(n?`back/${n}`:"card/back")}var bo=5e3,qt=t=>!/^(\d|S|R|D|W4?)$/.test(nt(t))&&a(`kind.${nt(t)}`);function dn(t){let n=_(t,t.me.id);return n===j(t)[0]?"kinds":`kinds.${n?.name}`}var zt={key:"",ranks:new Set};function ee(t){let{key:n,ranks:e}=zt;e.size>0&&n===dn(t)&&Ft(n,[...yt(n)??[],...e]),e.clear()}function oe(t){let{hand:n=[],drawn:e,unplayable:o={}}=t.me,s=yt(dn(t))??[],r=(e?[e]:n).filter(l=>qt(l)&&!s.includes(nt(l))),i=l=>Number(Object.values(o).flat().includes(l));return r.sort((l,u)=>i(l)-i(u)),r.filter((l,u)=>r.map(nt).indexOf(nt(l))===u)}function se({view:t,cards:n}){let[e,o]=B(0);v(()=>{let l=setTimeout(()=>o(e+1),bo);return()=>clearTimeout(l)},[e]);let[s,r]=[n[e%n.length],dn(t)];zt.key!==r&&(zt={key:r,ranks:new Set}),zt.ranks.add(nt(s));let i=l=>c`<p key=${l} class=${l===s?"tip":"unseen"}>${F(t,l,W(l))}<span>${qt(l)}</span></p>`;return c`<div class="tips" role="note">${n.map(i)}</div>`}var ko=350,xo=1500,ae=t=>t==="uno"||t.startsWith("catch");function Ct(t){let n=t.me.moves??[];return h.sent||h.settling?n.filter(ae):n}var et=(t,n)=>t.filter(e=>e.split(" ")[1]===n&&!ae(e)),ot=({me:t})=>!!t.moves?.some(n=>n.startsWith("play")),ft=({me:t,table:n,paused:e})=>!e&&(n?.exposed===t.seat||!!t.held&&n?.exposed===null&&!!t.moves?.includes("uno"));async function _t(t,n,e,o=y){if(xt([12]),h.sent)return;let s={key:n},r=h.view?.me.hand?.length,i=$("move",{move:t,holding:r,look:!0});h.view&&ee(h.view),o({sent:s,picking:null,notice:null,...e}),await i,h.sent===s&&y({sent:null})}function ce(t,n){n.detail<2&&_t(t)}var re=0;function fn(t,n){xt([12]),$("move",{move:t},n),!(t!=="uno"||!h.view?.me.shared)&&(clearTimeout(re),re=setTimeout(()=>y({caller:null}),xo),y({caller:n}))}function ie(t,n,e,o){let s=e.detail>0||e.type==="pointerup";if(h.sent||h.settling&&s)return;let r=et(t.me.moves??[],n.card);if(r.length===0)return To(t,n.card,e);if(r.length>1)return y({picking:n,notice:null});if(!s)return _t(r[0],n.key);_t(r[0],n.key,{settling:!0},h.picking||h.notice?y:o),setTimeout(()=>y({settling:!1}),ko)}function To(t,n,e){Ut(e.currentTarget,{marginLeft:["0","-6px","6px","-3px","0"]});for(let[o,s]of Object.entries(t.me.unplayable??{}))s.includes(n)&&Hn(`refusal.${o}`)}function Ut(t,n){t instanceof Element&&!matchMedia("(prefers-reduced-motion: reduce)").matches&&t.animate(n,{duration:320,easing:"ease-out"})}function st(t,n){return J("hints")&&n.includes(t.me.hint??"")?{"data-hint":"","aria-describedby":"hint"}:{}}function le(t,n){let{picking:e,reveal:o}=h,s=t.me.moves??[],{players:r}=t.room;if(t.paused)return c`<${$n} key="paused" title=${pt(t)}><div class="buttons">${St(t)}</div><//>`;let i=e?et(s,e.card):s.filter(u=>u.startsWith("color"));if(i.length>0){let u=e&&e.card[0]!=="W",m=d=>{let f=d.slice(d.lastIndexOf(" ")+1),g=()=>_t(d,e?.key);if(!u)return c`<button data-color=${f} onClick=${g} ...${st(t,[d])}>${k(`suit/${f}`)}${a(`color.${f}`)}</button>`;let C="ABCDEFGHIJ".indexOf(f),[{name:P},N]=[r[C],n.counts[C]];return c`<button aria-label="${P}: ${a("play.cards",{count:N})}" onClick=${g} ...${st(t,[d])}>
        <span class="face">${b(r[C])}<b class="count">${N}</b></span>${O(r[C])}</button>`},p=e?qt(e.card):a(n.facing?"pick.roulette":"pick.turned_up");return c`<${$n} key=${e?.key??"color"} title=${a(u?"pick.swap":"pick.color")}
      about=${p} onClose=${e&&(()=>y({picking:null}))}>
      <div class=${u?"targets":"colors"}>${i.map(m)}</div><//>`}if(!o)return null;let l=a("play.reveal",{name:r[o.seat]?.name});return c`<${$n} key="reveal" title=${l} onClose=${wn} says=${o.verdict.n}
    look=${o.hand.length>6?"look many":"look"}>
    <p class="verdict">${qn(t,o.verdict)}</p>
    <div class="revealed" tabindex="0">${o.hand.map(u=>c`<span>${q(t,u)}</span>`)}</div><//>`}function St(t){let n=S(t)&&t.paused==="restarted",e=()=>y({sheet:"new_match"});return c`<button class="primary" onClick=${()=>$("resume")}>${a("paused.resume")}</button>
    ${n&&c`<button class="quiet" aria-haspopup="dialog" onClick=${e}>${a("sheet.new_match")}</button>`}`}function $n({title:t,about:n,onClose:e,says:o,look:s="",children:r}){let i=Z(null);return U(()=>{h.sheet||i.current?.focus({preventScroll:!0})},[]),U(()=>{let l=u=>u.key==="Escape"&&!h.sheet&&e?.();return addEventListener("keydown",l,!0),()=>removeEventListener("keydown",l,!0)}),c`<div class="over ${s}" onClick=${l=>l.target===l.currentTarget&&e?.()}>
    <${dt} omit=${o} />
    <section class="panel" role="dialog" aria-labelledby="panel" aria-describedby="about" tabindex="-1" ref=${i}>
      <div class="heading">
        <div class="grow"><h2 id="panel">${t}</h2><p id="about">${n}</p></div>
        ${e&&c`<button class="round" aria-label=${a("close")} onClick=${e}>${x("close")}</button>`}
      </div>
      ${r}
    </section>
  </div>`}var hn=t=>t&&c`<em class="mark">${a("rule.changed")}</em>`;function E(t,n,e,{changed:o,about:s=a(`${t}.about`)}={}){return c`<label class="row setting ${o?"changed":""}">
    <span class="grow"><b id=${t}>${a(t)}</b> ${hn(o)} <small id="${t}.about">${s}</small></span>
    <input type="checkbox" role="switch" checked=${n} aria-labelledby=${t} aria-describedby="${t}.about"
      onChange=${r=>e(r.currentTarget.checked)} />
  </label>`}function $t(t,n,e,o,s,{changed:r,about:i}={}){return c`<div class="row setting choice ${r?"changed":""}">
    <span class="grow"><label for=${t}>${a(t)}</label> ${hn(r)}</span>
    <select id=${t} value=${n} aria-describedby=${i&&`${t}.about`}
      onChange=${l=>s(e[l.currentTarget.selectedIndex])}>
      ${e.map(l=>c`<option value=${l}>${o(l)}</option>`)}</select>
    ${i&&c`<small id="${t}.about">${i}</small>`}
  </div>`}function Yt(t,n,{changed:e,about:o}){return c`<div class="row setting choice ${e?"changed":""}">
    <span class="grow"><b>${t}</b> ${hn(e)}</span> <span class="value">${n}</span> <small>${o}</small></div>`}function Ot(t,n){return c`<button key=${t} class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    ${x(n)}${a(`sheet.${t}`)}</button>`}var ue=0;addEventListener("click",({clientX:t})=>ue=t,!0);function Mt({onCancel:t,children:n}){let[e]=B(ue<innerWidth/2),o=c`<button onClick=${t}>${a("cancel")}</button>`;return c`<div class="confirmation">${e&&o}<div>${n}</div>${!e&&o}</div>`}var de=(t,n)=>[...new Set([...n,t])].sort((e,o)=>e-o),gn=t=>a(t?"rule.timer.seconds":"rule.timer.none",{count:t});function Bt(t,{target:n,minutes:e}){if(!e)return a(n?"rule.target.points":"rule.target.none",{count:n});let o=V(t,n)?` ${a("length.or_points",{count:n})}`:"";return a("length.minutes",{count:e})+o}var fe=(t,n)=>t.rules[n],$e=({room:t,choices:n})=>Object.values(n.groups).flat().filter(e=>fe(t,e)!==n.usual[e]),Vt=t=>a(`preset.${t.preset??"custom"}`);function yn({preset:t,rules:n}){return k(`preset/${t??{full:"standard",numbers:"junior",ruthless:"ruthless",two_sided:"day_and_night"}[n.deck]}`)}function he(t){let[n,{timer:e}]=[$e(t).length,t.room];return[n&&a("rules.changed",{count:n}),e&&gn(e)].filter(Boolean).join(" · ")}function ge({view:t}){let{room:n,choices:e}=t,o=S(t)&&t.phase==="lobby",s=$e(t),r=([l,u])=>c`<h3>${a(`group.${l}`)}</h3>
    <div class="list">${u.map(m=>me(t,m,o))}${l==="turn"&&pe(t,o)}
      ${l==="winning"&&o&&So(t)}</div>`,i=c`<div class="in-force">${yn(n)}
      <div><h3>${Vt(n)}</h3><p>${a("rules.basics")}</p></div></div>
    <div class="list">${Co(t)}${s.map(l=>me(t,l,!1))}${n.timer>0&&pe(t,!1)}</div>`;return c`${o?_o(t):i}
    <details class="single-rules">
      <summary class="row setting">${x("rules")}<span class="grow"><b>${a("rules.single")}</b> <small>
        ${s.length?a("rules.changed",{count:s.length}):a("rules.unchanged")}</small></span></summary>
      ${Object.entries(e.groups).map(r)}
    </details>`}function bn(t,n){let e=t.target_chosen?{target:t.rules.target}:void 0;return c`<label class="preset ${n}">
    <input type="radio" name="preset" aria-label=${a(`preset.${n}`)} aria-describedby="about-${n}" checked=${n===t.preset}
      onClick=${()=>$("set_rules",{preset:n,options:e})} />
    <span>${k(`preset/${n}`)}
      <span><b>${a(`preset.${n}`)}</b> <small id="about-${n}">${a(`preset.${n}.about`)}</small></span></span>
  </label>`}function _o({room:t,choices:n}){let e=n.presets.filter(o=>!n.games.includes(o));return c`<div class="presets pictured" role="radiogroup" aria-label=${a("rules.presets")}>${e.map(o=>bn(t,o))}</div>`}function me({room:t,choices:n},e,o){let[s,r]=[`rule.${e}`,fe(t,e)],l={about:a(typeof r=="string"?`${s}.${r}.about`:`${s}.about`),changed:r!==n.usual[e]},u=p=>$("set_rules",{options:{[e]:p}}),m=p=>p&&typeof p=="number"?String(p):a(p===!0?"rule.on":p?`${s}.${p}`:"rule.off");return o?typeof r=="boolean"?E(s,r,u,l):$t(s,r,n.options[e],m,u,l):Yt(a(s),m(r),l)}function Co(t){let{target:n}=t.room.rules,e=t.table?.seconds_left===null?0:t.room.minutes;return Yt(a("length.title"),Bt(t,{target:n,minutes:e}),{about:kn(t,e>0)})}function kn(t,n){let{scoring:e,target:o}=t.room.rules;return[V(t)&&a(`results.${e}`,{target:o}),n&&a("results.timed")].filter(Boolean).join(" ")}function So(t){let{room:n,choices:e}=t,o=de(n.rules.target,e.targets),s=r=>Bt(t,{target:r,minutes:r===e.max_target?n.minutes:0});return $t("length.score",n.rules.target,o,s,r=>$("set_rules",{options:{target:r}}))}function pe({room:t,choices:n},e){let o={about:a("rule.timer.about"),changed:t.timer>0};if(!e)return Yt(a("rule.timer"),gn(t.timer),o);let s=de(t.timer,n.timers);return $t("rule.timer",t.timer,s,gn,r=>$("set_rules",{timer:r}),o)}var At=({team:t})=>t!==null&&a("player.team",{number:t+1});function Jt({view:t,children:n}){let{room:e,me:o,table:s}=t,r=({id:m,name:p,bot:d})=>{let f=()=>A(t,m)?it(m):$("remove",{player:m}),g=m===h.removing;return c`${g&&c`<button class="danger" onClick=${f}>${a("player.sure")}</button>`}
      <button class="round" aria-label=${g?a("cancel"):a("player.remove",{name:p})}
        onClick=${d?f:()=>y({removing:g?null:m})}>${x("close")}</button>`},i=({id:m,name:p,little:d})=>c`<button class="round balloon" aria-pressed=${d} aria-label=${a("little.mark",{name:p})}
      onClick=${()=>$("set_little",{player:m,little:!d})}>${x("balloon")}</button>`,l=(m,p)=>c`<li key=${m.id} class="row ${A(t,m.id)?"me":""}">
    ${b(m)}
    <span class="grow"><b>${O(m)}</b> <small>${Mo(t,m)}</small></span>
    ${s&&p<s.scores.length&&c`<span class="score">${s.scores[p]}</span>`}
    ${S(t)&&!m.bot&&m.id!==h.removing&&i(m)}
    ${(A(t,m.id)?o.shared:S(t)&&!m.leaving&&(m.bot||!e.newcomer_host))&&r(m)}
  </li>`,u=m=>$("close_room",{closed:m});return c`<div class="players">
    <ul class="list" aria-label=${a("sheet.players")}>${gt(t).map(l)}</ul>
    ${S(t)&&c`<p class="small">${a("little.about")}</p>`}
    ${n}
    ${S(t)&&E("lobby.close",e.closed,u)}
  </div>`}function Kt(t){return c`<div class="levels">${t.choices.levels.map(Oo)}</div>`}function Xt(t){if(!S(t)||!gt(t).some(({bot:e,covered:o})=>e||o))return null;let n=e=>a(`pace.${e}`);return $t("pace.title",t.room.pace,t.choices.paces,n,e=>$("set_pace",{pace:e}))}function Oo(t){let n=a(`level.${t}`);return c`<button aria-label=${a("lobby.add_bot",{level:n})} onClick=${()=>$("add_bot",{level:t})}>
    <span>+${k("avatar/bot")}</span>${n}</button>`}function Mo(t,n){let{room:e,me:o}=t;return[A(t,n.id)&&a(o.shared?"player.here":"player.you"),n.id===e.host&&a("player.host"),n.bot&&a("player.bot",{level:a(`level.${n.bot}`)}),n.little&&a("player.little"),At(n),n.away&&a(n.covered?"player.covered":"player.away"),n.leaving&&a("player.leaving"),e.waiting.includes(n)&&!n.away&&a("player.waiting")].filter(Boolean).join(" · ")}var[Bo,Ao]=[600,1500];function xn({room:t},{scores:n,outcome:e}){let o=t.rules.scoring==="lowest_wins"?1:-1,s=l=>e?.points[l]??0,r=l=>Number(t.players[l].leaving),{places:i=[]}=e??{};return[...t.players.keys()].sort((l,u)=>i.length>0?i[l]-i[u]:r(l)-r(u)||o*(n[l]-n[u])||s(l)-s(u))}function Qt({view:t,table:n,outcome:e}){let{players:o,rules:s}=t.room,{scores:r}=n,i=xn(t,n),l=Math.max(V(t)?s.target:0,...r,1),u=p=>!e&&!o[p].leaving&&r.some(Boolean)&&r[p]===r[i[0]],m=(p,d)=>c`<li class="row ${Nt(t,p)?"me":""} ${n.out.includes(p)?"out":""}"
    style=${{"--delay":`${Bo+Ao*(e?.team.includes(p)?1:d/i.length)}ms`}}>
    ${b(o[p])}
    <span class="grow">
      <b>${O(o[p])}</b> <small>${At(o[p])}</small>
      <span class="bar"><i style=${{width:`${100*r[p]/l}%`}} /></span>
    </span>
    ${u(p)&&x("crown")}
    ${e&&e.gains[p]>0&&c`<span class="gain">+${e.gains[p]}</span>`}
    <span class="score">${r[p]}</span>
    ${e&&(p===e.winner&&!e.broken_off?Ro(t,e):Lo(t,e,p))}
  </li>`;return c`<ol class="list standings" aria-label=${a("results.scores")}>${i.map(m)}</ol>`}var Ro=(t,{last_card:n})=>c`<span class="left-over last"><small>${a(n?"results.last_card":"results.last_left")}</small>
    ${n&&q(t,n)}</span>`;function Lo(t,{hands:n,points:e,team:o,broken_off:s},r){let i=o.includes(r)&&!s?a("results.not_counted"):`= ${e[r]}`;return c`<span class="left-over">
    ${t.table?.out.includes(r)&&c`<b class="stamp">${a("knockout.out")}</b>`}
    ${n[r].map(l=>c`<span>${q(t,l)}</span>`)}<small>${i}</small></span>`}var ye=6,be=t=>new Intl.ListFormat(lt).format(t.slice(0,2).map(({name:n})=>n));function Zt({tally:t,trip:n}){let[e,o]=t,s=e&&e.points-(o?.points??0),r=e?a(s?"trip.leads":"trip.level",{name:s?e.name:be(t),count:s}):a("trip.last",{name:be(n.champions),count:n.champions.length});return a("trip.stop",{number:n.stop,text:r})}function ke({stop:t,winners:n,played_here:e}){let o=Math.max(1,t+2-ye),s=r=>{let i=n[n.length-t+o+r-Number(e)];return i!==void 0?k(`avatar/${i??"bot"}`):o+r===t?k("car"):o+r};return c`<span class="trip-road" aria-hidden="true">${[...Array(ye).keys()].map(r=>c`<i>${s(r)}</i>`)}</span>`}function xe(t,n){let e=_(t,n.player);return e?b(e):c`<span class="avatar">${k(`avatar/${n.avatar}`)}</span>`}function Te(t){let{tally:n,trip:e}=t.room,o=()=>c`<b>${Zt(t.room)}</b>${ke(e)}`;if(n.length===0)return e.champions.length>0&&c`<div class="trip">${o()}</div>`;let s=r=>c`<span>${xe(t,r)}${r.points}</span>`;return c`<button class="trip" aria-haspopup="dialog" onClick=${()=>y({sheet:"tally"})}>
    ${o()}<span class="leaders" aria-hidden="true">${n.slice(0,4).map(s)}</span></button>`}var _e=t=>a(`prize.${t.split("/")[1]}`);function Ce(t){let n=({player:e,points:o,gained:s})=>{let r=Object.entries(t.choices.prizes),[i]=r.filter(([,u])=>o-s<u&&u<=o).pop()??[],l=i&&ut(t,e??void 0,a("trip.new",{prize:_e(i)}));return i&&c`<p class="new-prize">${mn(i)}${l}</p>`};return t.room.tally.filter(({player:e})=>A(t,e)).map(n)}function Tn(t,n){let e=({wins:s,awards:r})=>[s>0&&a("tally.wins",{count:s}),...Object.entries(r).map(([i,l])=>a(`award.${i}`)+(l>1?` ×${l}`:""))].filter(Boolean),o=s=>c`<li class="row ${A(t,s.player)?"me":""}">
    ${xe(t,s)}
    <span class="grow"><b>${O(s)}</b> ${!n&&c`<small>${e(s).join(" · ")}</small>`}</span>
    ${n&&s.gained>0&&c`<span class="gain">+${s.gained}</span>`}
    <span class="score">${s.points}</span></li>`;return c`<ol class="list cup" aria-label=${a("tally.title")}>${t.room.tally.map(o)}</ol>`}function Se({view:t}){let[n,e]=H("clearing",!1),{tally:o,trip:s}=t.room;if(o.length===0)return null;let r=c`<p>${a("tally.clear.ask")}</p>
    <${Mt} onCancel=${()=>e(!1)}>
      <button class="danger" onClick=${()=>K("clear_tally")}>${a("tally.clear")}</button><//>`,i=S(t)&&(t.phase==="lobby"||t.phase==="match_over"),l=o.find(({player:m})=>m===t.me.id)?.points??0,u=Object.entries(t.choices.prizes).map(([m,p])=>c`<li class=${p<=l?"earned":""}>${mn(m)}
      <span class="unseen">${_e(m)}: </span>${p}</li>`);return c`<div class="trip"><b>${Zt(t.room)}</b>${ke(s)}</div>
    ${Tn(t,!1)}
    <h3>${a("trip.prizes")}</h3><ul class="shelf">${u}</ul>
    ${i&&(n?r:c`<button key="ask" onClick=${()=>e(!0)}>${a("tally.clear")}</button>`)}`}var _n=({match_winners:t,team:n})=>t.length>0?t:n;function Rt(t){let n=t.table?.outcome;return!!n&&_n(n).some(e=>Nt(t,e))}function Cn(t,n){let{players:e,rules:o}=t.room,[s,r]=[t.phase==="match_over",_n(n)],i=new Set(r.map(p=>e[p].team??p)).size===1,l=r.map(p=>e[p]).filter(p=>!Y(t,p)),u=l.length<r.length;if(i&&u)return o.partners?a(s?"results.our_match":"results.our_round"):a(s?"results.my_match":"results.my_round");let m=new Intl.ListFormat(lt).format(l.map(p=>p.name));return u?a("results.tied_match",{name:m}):a(s?"results.match":o.partners?"results.team":"event.out",{name:m,count:r.length})}function Oe({view:t,table:n,outcome:e}){let{players:o}=t.room,[s,r]=[t.phase==="match_over",_n(e)],i=c`<div class="winners">${r.map(l=>b(o[l],!0))}
    ${e.last_card&&c`<span class="winning-card" aria-hidden="true">${q(t,e.last_card)}</span>`}</div>`;return c`<main class="page ${s?"match-over":""} ${Rt(t)?"won":""}" tabindex="-1" onClick=${Io}>
    ${Rt(t)&&No(s?72:24)}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        ${s?Po(t,n,r):i}
        <div role="status"><h2>${Cn(t,e)}</h2></div>
        ${s&&Ce(t)}
        ${!s&&c`<p>${kn(t,n.seconds_left!==null)}</p>`}
        ${t.room.waiting.map(({id:l})=>A(t,l)&&c`<p>${mt(t,l)}</p>`)}
      </div>
      <div>
        <${Qt} view=${t} table=${n} outcome=${e} />
        ${s&&vo(t,e)}
      </div>
    </div>
    <footer><${Eo} view=${t} /></footer>
  </main>`}function Io(){for(let t of document.getAnimations())t.effect?.getComputedTiming().endTime!==1/0&&t.finish()}function Eo({view:t}){if(t.room.kiosk)return c`<p class="waiting">${a("results.soon")}</p>`;if(t.paused)return c`<p class="small">${pt(t)}</p>${St(t)}`;let n=(e,o="primary")=>c`<button key=${e} class=${o} onClick=${()=>$(e)}>${a(`results.${e}`)}</button>`;if(t.phase==="round_over"){let e=c`<button key="finish" aria-haspopup="dialog" onClick=${()=>y({sheet:"end"})}>${a("finish.button")}</button>`;return c`${S(t)&&e}${n("next_round")}`}return c`${S(t)&&n("end_match","")}${n("rematch")}`}function Po(t,n,e){let o=xn(t,n).filter(u=>!e.includes(u)),s=u=>t.room.players[u].team??u,r=[...new Set(o.map(s))].slice(0,2),i=[e,...r.map(u=>o.filter(m=>s(m)===u))],l=(u,m)=>{let p=u.map(f=>t.room.players[f]),d=f=>O(Y(t,f)?{name:a("player.you")}:f);return c`<div class="step place-${m+1}" style=${{"--sharing":`${Math.min(3,u.length)}`}}>
      <div class="faces">${p.map(f=>b(f,m===0))}</div>
      <div class="block">${m===0?k("trophy"):c`<b>${m+1}</b>`}${p.length<=2&&p.map(d)}</div>
    </div>`};return c`<div class="podium" aria-hidden="true">${i.map(l)}</div>`}function No(t){let n=Object.values(X),e=o=>c`<i style=${{left:`${o*37%100}%`,animationDelay:`${o*173%900}ms`}}>
      ${k(`suit/${n[o%4]}`)}</i>`;return c`<div key=${t} class="confetti">${[...Array(t).keys()].map(e)}</div>`}function vo(t,{awards:n}){let{room:e}=t,o=r=>Y(t,r)?a("player.you"):r.name,s=({deed:r,seat:i,count:l})=>c`<li class="row">
    ${b(e.players[i])}
    <span class="grow"><b>${a(`award.${r}`)}</b>
      <small>${a("shared.to",{name:o(e.players[i]),text:a(`award.${r}.about`,{count:l})})}</small></span>
  </li>`;return c`<div class="honors">
    ${e.tally.length>0&&c`<h3>${Zt(e)}</h3>${Tn(t,!0)}`}
    <h3>${a("results.awards")}</h3><ul class="list awards">${n.map(s)}</ul>
  </div>`}var Ho={turn:[[784,0],[1175,.14]],round_over:[[523,0],[659,.11],[784,.22],[1047,.33]],match_over:[[523,0],[659,.12],[784,.24],[1047,.36],[784,.6],[1047,.72],[1319,.96],[1568,.96]]},Wo=[[1,.16,.9],[2,.04,.4],[4,.015,.12]],Lt,Me,tn;function Be(){let t=D(),n=vt(t)?.id,e=t?.phase!==tn&&(tn==="playing"||tn==="round_over");!t||t.paused||t.me.shared?.handing_over||!kt()?Ae():n!==void 0&&n!==Me?nn("turn"):e&&Rt(t)&&nn(t.phase==="match_over"?"match_over":"round_over"),t&&e&&Rt(t)&&xt([60,60,60,60,260]),[Me,tn]=[n,t?.phase]}function Ae(){Lt?.disconnect(),Lt=void 0}function nn(t){if(Ae(),z?.state==="running"){Lt=z.createGain(),Lt.connect(z.destination);for(let[n,e]of Ho[t]){let o=z.currentTime+e;for(let[s,r,i]of Wo){let[l,u]=[z.createOscillator(),z.createGain()];l.frequency.value=n*s,u.gain.setValueAtTime(0,o),u.gain.linearRampToValueAtTime(r,o+.008),u.gain.exponentialRampToValueAtTime(1e-4,o+i),l.connect(u).connect(Lt),l.start(o),l.stop(o+i)}}}}var rt,Sn;function Le({target:t}){let n=t instanceof Element&&t.closest("button, input, select");n&&(rt=n.getBoundingClientRect(),Sn=void 0)}var Re=(t,n,e)=>Math.max(t,Math.min(n,e));function Ie(){let t=document.querySelector(".notice p");if(!(t instanceof HTMLElement)||!rt||t===Sn)return;Sn=t;let n=document.querySelector(".seats")?.getBoundingClientRect()??new DOMRect,e=n.right<=rt.left,[o,s]=e?[n.right+10,0]:[10,n.bottom],{clientWidth:r}=document.documentElement;t.className="pointing",t.style.maxWidth=`${Math.min(300,r-o-10)}px`;let{offsetWidth:i,offsetHeight:l}=t,u=rt.x+rt.width/2,m=Re(o,u-i/2,r-10-i),p=rt.top-10-l;t.classList.toggle("below",p<s),t.style.left=`${m}px`,t.style.top=`${p<s?rt.bottom+10:p}px`,t.style.setProperty("--tail",`${Re(22,u-m,i-22)}px`)}function en(t,n){let e=o=>c`<button aria-label=${a(`reaction.${o}`)} onClick=${()=>$("react",{reaction:o})}>
      ${k(`reaction/${o}`)}</button>`;return t.room.reactions&&c`<div class="cheers">${n.map(e)}</div>`}function Ee(t,n){t.room.reactions&&(y({sheet:"react"}),H("at",0)[1](n))}function Pe({view:t,player:n}){let e=gt(t).filter(({id:m})=>m!==n.id),[o,s]=H("at",0),r=e.find(({id:m})=>m===o)?.id,i=m=>c`<button onClick=${()=>K("react",{reaction:m,player:r},n.id)}>${k(`reaction/${m}`)}${a(`reaction.${m}`)}</button>`,l=m=>c`<label class="preset">
    <input type="radio" name="at" checked=${m?.id===r} onClick=${()=>s(m?.id??0)} />
    <span>${m&&b(m)}<b>${m?O(m):a("reactions.all")}</b></span></label>`,u=c`<h3 id="at">${a("reactions.at")}</h3>
    <div class="aims" role="radiogroup" aria-labelledby="at">${[void 0,...e].map(l)}</div>`;return c`${e.length>0&&u}<div class="reactions">${t.choices.reactions.map(i)}</div>`}var Fo=5,Go=6;function It({room:t,me:n},{counts:e,turn:o,penalty:s,out:r},i=n.seat??-1){let l=t.rules.knockout-e[i];return l>0&&!r.includes(i)&&l-(i===o?s:0)<=Fo&&a("knockout.near",{count:l})}function Ne(t,n){let[e,o]=[It(t,n),t.room.rules.knockout];return e&&c`<span class="gauge" role="img" aria-label=${e}>${t.me.hand?.length}<small>/${o}</small></span>`}function ve({view:t}){let n=_(t,t.me.id);return c`<div class="send-off">
    <div class="dazed">${n&&b(n)}
      <span class="stars" aria-hidden="true"><b>★</b><b>★</b><b>★</b></span><b class="stamp">${a("knockout.stamp")}</b></div>
    <p>${a("knockout.watch")}</p>
    ${en(t,t.choices.reactions.slice(-Go))}
  </div>`}var[jo,Do]=[14,26];function He({view:t,table:n}){let{id:e,hand:o,shared:s}=t.me,r=s&&o&&a("shared.whose",{name:_(t,e)?.name}),i=zo(t,n);return c`<div class="turn">
    <p id="turn" role="status" class=${i.length<=jo?"short":i.length>Do?"long":""}>${r&&c`<small>${r}</small>`}${i}</p>
    ${o&&Ne(t,n)}
    ${n.time_left!==null&&!t.paused&&c`<${Mn} />`}
    ${s&&wo(t,s)}
  </div>`}function wo(t,n){let e=j(t),o=e[(e.findIndex(({id:i})=>i===t.me.id)+1)%e.length],s=R(t)?void 0:vt(t),r=n.cover&&s||o;return c`<button key=${r.id} class="switch ${s?"due":""}" aria-label=${a("shared.switch",{name:r.name})}
    onClick=${()=>$("pass_phone",{player:r.id})}>${x("swap")}${b(r)}</button>`}function zo(t,n){let{held:e,drawn:o,moves:s=[]}=t.me;if(t.paused)return a("turn.paused");if(ft(t))return a("turn.call");let r=t.room.players[n.exposed??-1];return e?r?a("turn.held",{name:r.name}):a("lock.settling"):R(t)?n.facing?On(t,n,ot(t)):n.run?a("turn.run",{number:n.top[1]}):o?a(s.includes("pass")?"turn.drawn":"turn.forced"):a(ot(t)||!s.includes("draw")?"turn.mine":"turn.draw"):ot(t)?a("turn.jump"):a("turn.other",{name:t.room.players[n.turn??0].name})}function On({me:t},{color:n,penalty:e},o){if(!n)return a("turn.roulette");if(!e)return a("turn.challenge_color",{color:a(`color.${n}`)});let s=t.moves?.includes("challenge")?"turn.challenge":o?"turn.stack":"turn.take";return a(s,{count:t.takes??e})}function Mn(){let[,t]=B(0);v(()=>{let e=setInterval(()=>t(performance.now()),250);return()=>clearInterval(e)},[]);let n=Math.max(0,Math.ceil((h.deadline-performance.now())/1e3));return c`<b role="timer" class=${n<=5?"urgent":""} aria-label=${a("rule.timer.seconds",{count:n})}>${n}</b>`}function We({view:t,table:n}){let e=_(t,t.me.id);if(!e)return null;let o=j(t).filter(i=>i!==e),s=i=>Dt(i,()=>$("pass_phone",{player:i.id})),r=R(t)?"shared.others_away":"shared.meanwhile";return c`<div class="cover">
    <${dt} />
    <div class="handing" role="status">
      <h2>${a("turn.other",{name:t.room.players[n.turn??0].name})}</h2>
      <p>${t.paused?pt(t):a(r,{name:e.name})}</p>
    </div>
    ${n.time_left!==null&&!t.paused&&c`<div class="turn"><${Mn} /></div>`}
    ${t.paused&&c`<div class="buttons">${St(t)}</div>`}
    <button key=${e.id} class="show" data-wary onClick=${()=>$("show_cards")}>
      <span class="portrait">${b(e)}</span>
      <span class="words">${x("look")}<span>${a("shared.show",{name:e.name})}</span></span>
    </button>
    <div class="claims">${o.map(s)}</div>
  </div>`}var Fe=t=>t.startsWith("catch");function Bn(t,n,e,o,s={}){return c`<button key="${n} ${t.me.id}" class=${e} disabled=${!Ct(t).includes(n)} ...${s} ...${st(t,[n])}
    onClick=${r=>ce(n,r)}>${o}</button>`}function An(t,n){let[e,o]=[n.next_back,Tt(t)],s=c`<span class="deck" aria-hidden="true">${e?F(t,e,"",o):Q(t)}${R(t)&&n.color&&Rn(t,n)}</span>
    <span class="word">${a("play.draw")}</span>`;if(!e)return Bn(t,"draw","draw",s);let r=a("play.next_back",{side:a(`side.${o}`),card:W(e)});return Bn(t,"draw","draw two-sided",s,{title:r})}var Ge=24;function Rn(t,{facing:n,penalty:e}){let o=Math.min(e,Ge),s=r=>c`<i style=${{"--at":`${r+1}`,"--way":r%2?"1":"-1",zIndex:Ge-r}}>${Q(t)}</i>`;return n&&c`<span class="stack">${[...Array(o).keys()].map(s)}</span>
      <b key=${e} class="penalty" style=${{"--stacked":`${o}`}}>+${e||"?"}</b>`}function je({view:t,table:n,drawing:e}){let{id:o,seat:s=-1,shared:r}=t.me,i=_(t,o),l=[...(t.me.moves??[]).filter(g=>g==="pass"||g==="challenge").map(g=>Bn(t,g,`primary ${g}`,a(`play.${g}`))),...qo(t,n)],u=oe(t),m=u.length>0&&(l.length===0||t.me.drawn)&&c`<${se} key="${o} ${u}" view=${t} cards=${u} />`,p=i&&c`<div class="self">${R(t)&&k("car")}${b(i)}<span class="grow"><b>${O(i)}</b>
    <small>${s>=0&&a("rule.target.points",{count:n.scores[s]})}</small></span></div>`,f=!R(t)&&!t.paused&&n.exposed===null&&!h.reactions[o??-1]&&en(t,t.choices.quick_reactions);return n.out.includes(s)&&!r?null:c`<div class="dock">
    ${e?c`<i key="gap" class="draw" />`:!r?.handing_over&&An(t,n)}
    <div key="extras" class="extras">${l}${m||l.length===0&&!r?.handing_over&&(f||p)}</div>
    ${Uo(t,n)}
  </div>`}function qo(t,n){let{id:e,moves:o=[],shared:s}=t.me,r=o.some(Fe)?[{id:e,calls:o}]:s?.players??[],i=t.room.players[n.exposed??0];return r.flatMap(({id:l,calls:u})=>{let[m,p]=[u.find(Fe),_(t,l)];if(!m||!p)return[];let d=a("play.catch",{name:i.name}),f=o.includes(m);return c`<button key="${m} ${l}" class="danger catch" onClick=${()=>fn(m,l)}
      aria-label=${f?d:ut(t,l,d)}>
      ${f?c`${a("play.catch.short")}${O(i)}`:c`${b(p)}<small>${a("play.catch.short")}</small>`}
    </button>`})}function Uo(t,n){let{me:e,room:o}=t,s=e.shared?.players.find(({calls:d})=>d.includes("uno")),r=_(t,s?.id??h.caller??e.id),i=r?o.players.indexOf(r):-1,l=r?.id===e.id,u=s||l&&e.moves?.includes("uno"),m=s||n.exposed===i||l&&e.held?"urgent":"",p=e.shared&&r&&(u||n.called.includes(i));return c`<button key="uno ${r?.id}" class="uno ${n.called.includes(i)?"called":m}"
    aria-label=${a("play.uno")} aria-describedby=${p?"caller":void 0} disabled=${!u}
    onClick=${()=>fn("uno",r?.id)}>${a("play.uno")}${p&&c`<span id="caller">${O(r)}</span>`}</button>`}var[Yo,Vo,Jo,Ko]=[50,56,84,124],at=1.5,[Xo,De]=[.8,1.22];function Qo(t,n,e){for(let o=Ko;o>=Vo;o-=2){let s=we(t,n,o,Xo*o);if(at*o+8+(s-1)*(De*o+12/2)<=e)return{size:o,rows:s}}}function Zo(t,n,e){let o=i=>we(t,n,i,44),s=i=>at*i+Math.max(8,(o(i)-1)*Math.max(44,.66*i)),r=Jo;for(;r>Yo&&s(r)>e;)r-=2;return{size:r,rows:o(r)}}var we=(t,n,e,o)=>Math.ceil(t/Math.max(1,Math.floor((n-e)/o)+1));function ze(t,n,e){let o=n-20,s=e-12-10,r=Qo(t,o-10,s),{size:i,rows:l}=r??Zo(t,o,s),u=Math.ceil(t/l),m=Math.max(44,Math.min(1.04*i,(o-(r?10:0)-i)/Math.max(1,u-1))),p=Math.max(44,Math.min(at*i,(s-at*i)/Math.max(1,l-1))),d=16+Math.max(0,(s-at*i-(l-1)*p)/2),f=l===1?12:Math.min(12,p-(r?De*i:44)),g=G=>d+Math.floor(G/u)*p,C=G=>{let[T,M]=[Math.floor(G/u),G%u],L=Math.min(u,t-T*u),Pt=M-(L-1)/2,ht=r||l===1?Pt/Math.max(2.5,L/2):0,ln=(n-i)/2+Pt*m;return{transform:`translate(${Math.round(ln)}px, ${Math.round(g(G))}px)`,width:Math.ceil(M===L-1?i:Math.min(i,m)),height:Math.ceil(T===l-1?at*i:p-f),"--fan":`translateY(${ht*ht*8-4}px) rotate(${ht*5}deg)`}},P=Math.floor(g(t-1)+at*i),N={"--size":`${i}px`,"--lift":`${-f}px`,"--depth":`${P}px`};return{place:C,topOf:g,style:N,scrolls:P>e}}var ts=12,ns=40,es=300,on=null,ct=null;function qe(){let t=D();return JSON.stringify([t?.turn,t?.paused,t?.me.hand,h.sheet])}function Ue(t,n){n===0&&!t.hasAttribute("data-dragged")||(t.querySelector("img")?.style.setProperty("--drag",`${-n}px`),t.toggleAttribute("data-dragged",n>0))}function Ye(t,n){let e=({isPrimary:s,currentTarget:r})=>s&&on?.card===r?on:null,o=s=>{e(s)&&(on=null),Ue(s.currentTarget,0)};return{onPointerDown({isPrimary:s,button:r,currentTarget:i,pointerId:l,clientX:u,clientY:m,timeStamp:p}){ct=null,!(n||!s||r!==0)&&(on={card:i,x:u,y:m,at:p,moment:qe()},i.setPointerCapture(l))},onPointerMove(s){let r=e(s);r&&(Math.hypot(s.clientX-r.x,s.clientY-r.y)>ts&&(ct=r.card),ct&&Ue(s.currentTarget,Math.max(0,r.y-s.clientY)))},onPointerUp(s){let r=e(s);if(o(s),!r||r.moment!==qe())return;let i=r.y-s.clientY>=Math.max(ns,Math.abs(s.clientX-r.x)),l=s.pointerType==="touch"&&!ct&&s.timeStamp-r.at<es;!i&&!l||(ct=r.card,t(s))},onTouchEnd(s){ct===s.currentTarget&&s.cancelable&&s.preventDefault()},onPointerCancel:o,onClick(s){(s.detail===0||ct!==s.currentTarget)&&t(s)}}}var as=320,Ln=2e3,In=t=>Math.min(as,Ln/t);function Je({view:t,cards:n}){let e=Z(null),[[o,s],r]=B([0,0]);U(()=>{let T=e.current,M=()=>r([T.clientWidth,T.clientHeight]),L=new ResizeObserver(M);return L.observe(T),M(),()=>L.disconnect()},[]);let[,i]=B(h.sent),l=T=>i(Object.assign(h,T).sent),{place:u,topOf:m,style:p,scrolls:d}=ze(n.length,o,s),{newCards:f,oneByOne:g}=us(t),C=[...n.keys()].filter(T=>et(t.me.moves??[],n[T]).length>0);U(()=>{e.current&&C.length>0&&cs(e.current,C.map(m))},[`${C} of ${n}`,o,s]);let N=t.table?.exposed!==null||t.me.moves?.includes("uno")?"leaving":"leaving thrown",G=(T,M)=>{let L=`${T}.${M-n.indexOf(T)}`,Pt=C.includes(M),ht=M===n.indexOf(T),ln=h.sent?.key===L?N:h.picking?.key===L?"picked":Pt?"fits":"",fo=g.includes(M)&&{"--arrives":`${g.indexOf(M)*In(g.length)}ms`};return c`<button key=${L} class=${ln} style=${{...u(M),...fo}} aria-label=${W(T)}
      ...${f.includes(M)?{"data-new":"","aria-describedby":"new"}:{}}
      ...${st(t,ht&&!h.picking?et(Ct(t),T):[])}
      aria-disabled=${et(Ct(t),T).length?void 0:"true"}
      ...${Ye($o=>ie(t,{card:T,key:L},$o,l),d)}>${F(t,T)}</button>`};return c`<div class="hand ${d?"scrolls":""}" role="group" aria-label=${a("play.hand")}
    aria-describedby="turn" tabindex="-1" ref=${e} style=${p} onKeyDown=${is}>${o>0&&n.map(G)}</div>`}function cs(t,n){let e=Math.max(...n)+44+10-t.clientHeight;t.scrollTop=Math.min(Math.max(t.scrollTop,e),Math.min(...n)-12)}function is(t){let n=[...t.currentTarget.querySelectorAll("button")],e=n.findIndex(s=>s.matches(":focus")),o={ArrowLeft:e-1,ArrowRight:e+1,Home:0,End:n.length-1}[t.key];o!==void 0&&n[o]?.focus()}function Ve(t,n){let e=[...t];for(let o of n)e.includes(o)&&e.splice(e.indexOf(o),1);return e}function ls(t,n,{me:e,events:o}){let[s,r]=[t.me.hand??[],e.hand??[]],i=o.filter(({seat:p})=>p===e.seat),l=(...p)=>i.some(({kind:d})=>p.includes(d));if(!l("draw","penalty"))return String(r)===String(s)?n:[];let u=i.flatMap(({kind:p,card:d})=>p==="play"&&d?d:[]),m=Ve(r,Ve(s,u));return o.some(({kind:p})=>p==="deal")?[]:l("play","draw")?m:[...n,...m]}function us(t){let n=Z({view:t,cards:[]}),{view:e,cards:o,until:s}=n.current;if(t!==e){let d=ls(e,o,t),f=t.events.find(({kind:g,seat:C})=>g==="penalty"&&C===t.me.seat);n.current={view:t,cards:d,until:d===o?s:f?.color}}let{hand:r=[],drawn:i}=t.me,l=n.current.cards.length===0&&i?[i]:n.current.cards,u=d=>r.lastIndexOf(r[d])-d<l.filter(f=>f===r[d]).length,m=[...r.keys()].filter(u),p=d=>+(X[r[d][0]]===n.current.until);return{newCards:m,oneByOne:n.current.until?[...m].sort((d,f)=>p(d)-p(f)):[]}}function En(t,n){let e=s=>c`<i data-color=${X[s[0]]}>${k(`card/${s}`)}</i>`,o=t.me.backs?.[n]??[];return o.length>0&&c`<span class="corners" aria-hidden="true">${o.map(e)}</span>`}var Ke=()=>c`<button class="peek" aria-label=${a("sheet.backs")} aria-haspopup="dialog"
    onClick=${()=>y({sheet:"backs"})}>${x("look")}</button>`;function Xe({view:t}){let n=Tt(t),e=o=>{let[s,r=[]]=[t.room.players[o],t.me.backs?.[o]];return r.length>0&&c`<li class="row"><span class="owner">${b(s)}${O(s)}</span>
        <span class="grow">${r.map(i=>q(t,i,n))}</span></li>`};return c`<p class="small">${a(`backs.${n}`)}</p>
    <ul class="list hidden-faces">${Ht(t).map(e)}</ul>`}function Qe({view:t,table:n}){let{players:e}=t.room,o=t.me.seat??-1,s=Ht(t),r=u=>{let m=e[u],p=n.counts[u],d=n.called.includes(u),f=m.team!==null&&m.team===e[o]?.team,[g,C,P]=[n.out.includes(u),It(t,n,u),En(t,u)],N=u===n.turn&&n.facing,G=[g?a("knockout.out"):a("play.cards",{count:p}),C,d&&a("play.called"),f?a("player.partner"):At(m),m.away&&a("player.away")];return c`<li key=${m.id} id="seat-${u}" class=${g?"out":C?"near":""} aria-current=${u===n.turn}
      onClick=${()=>Ee(t,m.id)}>
      ${P}
      <span class="face" aria-hidden="true">
        ${s.length<=3&&!P&&ds(t,p)}${b(m)}${ps(t,u)}
        ${g?c`<b class="stamp">${a("knockout.stamp")}</b>`:c`<b key=${p} class="count ${p===1?"last":""}">${p}</b>`}
        ${N&&c`<b key="owes" class="flag owes">+${n.penalty||"?"}</b>`}
        ${d?c`<b class="flag called">UNO</b>`:f&&c`<b class="flag">♥</b>`}
      </span>
      ${O(m)}<span class="unseen">: ${G.filter(Boolean).join(", ")}</span>
    </li>`},i=s.length>5?"many":s.length<=3?"few":"",l=t.me.backs?.some(u=>u.length>0);return c`<div class="seats ${i} ${l?"peeking":""}">
    ${i==="few"&&ms(s,n)}
    <ul aria-label=${a("sheet.players")}>${s.map(r)}</ul>
    ${l&&Ke()}
  </div>`}function ms(t,{turn:n,direction:e}){let o=t.indexOf(n??-1),r={"--along":`${100*(o<0?.5-.6*e:(o+.5)/t.length)}%`,"--heading":`${e}`};return c`<div class="road"><span class=${o<0?"gone":""} style=${r}>${k("car")}</span></div>`}function ps(t,n){let{n:e,cards:o=0}=h.news.flat().filter(r=>r.kind==="penalty"&&r.color&&r.seat===n).pop()??{},s=r=>c`<i key="${e} ${r}" class="dealt" style=${{animationDelay:`${r*In(o)}ms`}}>${Q(t)}</i>`;return[...Array(o).keys()].map(s)}function ds(t,n){let e=Math.min(n,9),o=s=>c`<i style=${{transform:`rotate(${(s-(e-1)/2)*15}deg)`}}>${Q(t)}</i>`;return c`<span class="backs">${[...Array(e).keys()].map(o)}</span>`}function Ze({view:t,table:n,drawing:e,withMessages:o}){let s=Z(null),r=t.events.filter(i=>i.kind==="play").pop();return U(()=>{let i=s.current?.querySelector("img"),l=document.getElementById(`seat-${r?.seat}`)??document.querySelector(".hand");if(!r||!i||!l)return;if(r.card!==n.top)return Ut(i,{transform:["scale(0, 1.2)","none"]});let[u,m]=[l.getBoundingClientRect(),i.getBoundingClientRect()],p=u.x+u.width/2-m.x-m.width/2,d=r.seat===t.me.seat?1:.3;Ut(i,{transform:[`translate(${p}px, ${u.y-m.y}px) scale(${d}) rotate(-20deg)`,"none"]})},[r?.n]),c`<div class="stage ${e?"drawing":""}">
    <div class="facts">
      <p class="fact color">${n.color?k(`suit/${n.color}`):c`<b>?</b>`}
        <span>${a(n.color?`color.${n.color}`:"play.no_color")}</span></p>
      <div class="pile" ref=${s}>
        ${F(t,n.top,a("play.top",{card:W(n.top)}))}
        ${!e&&Rn(t,n)}
      </div>
      ${e&&An(t,n)}
      ${fs(t,n)}
    </div>
    ${o&&c`<${dt} />`}
    <div class="news" role="log">${h.news.map(i=>$s(t,i))}</div>
  </div>`}function fs(t,{turn:n,direction:e,out:o}){let{players:s}=t.room,r=n??0;do r=(r+e+s.length)%s.length;while(o.includes(r));let i=s[r];return c`<p key="next" class="fact next">${k(Gt(i))}
    <span><small>${a("play.next")}</small> ${Y(t,i)?a("player.you"):O(i)}</span>${En(t,r)}</p>`}function $s(t,n){let e=({kind:s,seat:r})=>s==="penalty"&&r===t.me.seat&&t.me.messages,o=n.map(s=>!e(s)&&c`<span>${gs(t,s)} </span>`);return c`<p key=${n[0].n}>${o}</p>`}var hs=["reverse","rotate","reshuffle","hand_over","take_back"];function gs(t,{kind:n,seat:e=-1,target:o=-1,player:s,card:r,color:i,cards:l}){let{players:u}=t.room,m=u[e]??_(t,s),d={play:!!i&&r?.[0]==="W"&&"play_wild",pending:!!i&&"pending_color",jump_in:"jump_with"}[n]||n,g=Y(t,m)&&!hs.includes(n)?`you.${d}`:Y(t,u[o])?`to_you.${d}`:`event.${d}`;return a(g,{name:m?.name,target:u[o]?.name,card:r&&W(r),color:i&&a(`color.${i}`),count:l})}var ys=2500;function to({view:t,table:n}){let{hand:e,shared:o,moves:s=[]}=t.me,r=!!o?.looking&&!t.me.held&&!t.paused&&!h.reveal;v(()=>{let p=t.events.some(({kind:g,color:C})=>g==="penalty"&&C),d=ys+(p?Ln:0),f=r?setTimeout(()=>$("pass_phone"),d):void 0;return()=>clearTimeout(f)},[r,t.me.id,e?.length]);let i=e?.length??0,l=!o?.handing_over&&le(t,n),u=!!e&&s.includes("draw")&&!ot(t)&&!l,m=[i>18?"huge":i>8&&"large",zn()&&"told",(t.me.messages?.length??0)>2&&"much",e&&(R(t)?"mine":ot(t)&&"jump"),e&&ft(t)&&"calling",e&&It(t,n)&&"near",t.me.backs&&"two-sided",o&&"shared"];return c`<main class="play ${m.filter(Boolean).join(" ")}" tabindex="-1">
    <${o?.handing_over?We:bs} view=${t} table=${n} question=${l} drawing=${u} />
    <${je} view=${t} table=${n} drawing=${u} />
    <span id="hint" hidden>${a("aid.hint")}</span>
    <span id="new" hidden>${a("play.new")}</span>
  </main>`}function bs({view:t,table:n,question:e,drawing:o}){let{id:s,hand:r,seat:i=-1}=t.me,l=n.out.includes(i)?ve:!r&&ks;return c`<div class="fair"><i class="sun" /><i class="moon" /></div><div class="tray" />
    <${Qe} view=${t} table=${n} />
    <${Ze} view=${t} table=${n} drawing=${o} withMessages=${!e} />
    <${He} view=${t} table=${n} />
    ${e}
    ${l?c`<${l} view=${t} table=${n} />`:c`<${Je} key="${s} ${n.side}" view=${t} cards=${r} />`}`}function ks({view:t,table:n}){let e=(l,u)=>{if(!t.me.free_seats?.includes(l.id))return null;let m=a("watch.take",{name:l.name});return c`<button key=${l.id} class="row" aria-label=${m} aria-describedby="offer-${u}"
      onClick=${()=>$("take_seat",{player:l.id})}>
      ${b(l)}<span class="grow"><b>${m}</b> <small id="offer-${u}">
        ${a("play.cards",{count:n.counts[u]})} · ${a("rule.target.points",{count:n.scores[u]})}
      </small></span></button>`},o=_(t,t.me.id)?.name.replace(/ \d+$/,"")??"",s=t.room.players.some(({id:l,bot:u,away:m})=>!u&&!m&&!A(t,l)),r=(t.room.controls||s)&&Vn(t,o),i=async l=>(await it(t.me.id??-1)).ok&&jt(l,!!t.me.shared);return c`<div class="watching scroll"><p>${mt(t)}</p>
    ${r&&Dt(r,()=>i(r))}${t.room.players.map(e)}</div>`}var sn=({cover:t})=>E("shared.cover",t,n=>$("set_cover",{cover:n}));function no({view:t}){let{fields:n,submit:e,button:o,refused:s}=Xn(t,w);return c`<form class="rename" onSubmit=${e}>${n}${wt(s)}${o}</form>`}function rn(t){return({view:n})=>{let[e,o]=H("who",n.me.id),s=i=>c`<label class="preset">
      <input type="radio" name="who" checked=${i.id===e} onClick=${()=>o(i.id)} />
      <span>${b(i)}<b>${O(i)}</b></span></label>`,r=c`<div class="presets who" role="radiogroup" aria-label=${a("shared.who")}>${j(n).map(s)}</div>`;return c`${n.me.shared&&r}<${t} key=${e} view=${n} player=${_(n,e)} />`}}function Pn(){let n=(window.speechSynthesis?.getVoices()??[]).filter(({lang:e,localService:o})=>o&&e.split(/[-_]/)[0]===lt);return n.find(e=>e.default)??n.find(({lang:e})=>e===navigator.language)??n[0]}function Et(t){window.speechSynthesis?.cancel();let n=J("speech")&&t&&Pn();n&&speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(t),{voice:n,lang:n.lang}))}var eo="";function oo(){let t=J("speech")?D():null,n=t?xs(t):"",e=t?`${t.phase} ${n&&t.turn} ${n}`:"";e!==eo&&Et(n),eo=e}function xs(t){let{table:n,me:e}=t;if(!n||t.paused)return"";if(n.outcome)return Cn(t,n.outcome);let o=_(t,e.id)?.name;return e.shared?.handing_over?R(t)?a("shared.pass",{name:o}):"":ft(t)?a("turn.call"):R(t)?ut(t,e.id,Ts(t,n)):""}function Ts(t,n){let{room:e,me:o}=t;return n.color?n.run?a("turn.run",{number:n.top[1]}):o.drawn?a(_s(e.rules)?"turn.forced":"turn.drawn"):n.facing?On(t,n,e.rules.stacking):a("spoken.turn"):a("pick.color")+(n.facing?`. ${a("pick.roulette")}`:"")}var _s=t=>(t.force_play||t.draw==="until_playable")&&!t.plain_finish;function Nn(t,n){tt(t,n?"on":"off"),y()}function an(t){let n=e=>{Nn(un("speech"),e),Et(t)};return E("aid.speech",J("speech"),n,Pn()?{}:{about:a("aid.no_voice")})}var cn=()=>E("aid.hints",J("hints"),t=>Nn(un("hints"),t));function so(){let t=async n=>{Nn("chime",n),await Fn(),kt()&&D()&&nn("turn")};return E("aid.chime",kt(),t)}var I=(t,n)=>c`${t}${x("next")}${n}`;function Cs(t){let{deck:n,stacking:e,answers:o,seven_zero:s,knockout:r,uno_penalty:i}=t.room.rules,[l,u,m]=[_(t,t.me.id),n==="ruthless",n==="two_sided"],p=(T,M)=>c`<span class="example ${M??""}">${T}${M&&x(M==="fits"?"check":"close")}</span>`,d=(T,M,L=m?"day":void 0)=>p(F(t,T,"",L),M),f=T=>d(T,void 0,"night"),g=T=>T.split(" ").map(M=>d(M)),C=c`<span class="suits">${Object.values(X).map(T=>k(`suit/${T}`))}</span>`,P=p(Q(t)),N=c`<span class="winners">${l&&b(l)}</span>`;return[["how.match",I([d("R7")],[d("R2","fits"),d("B7","fits"),d("G4","misfits")])],["how.draw",c`${d("R7")}<i />${I([d("G4","misfits"),d("Y1","misfits")],[P])}`],["how.wild",I([d(u?"W6":"W","fits")],[C])],u&&e&&o==="at_least"&&["lesson.stack",I([d("R+4")],[d("B+4","fits"),d("W10","fits"),d("RD","misfits")])],u&&["kind.A",I([d("GA")],g("G2 G8 GS"))],u&&["kind.WC",I([d("WC")],[d("Y1","misfits"),d("B3","misfits"),d("R8","fits")])],u&&["kind.WR4",I([d("WR4")],[C])],m&&["kind.F",I(g("YF R2"),[f("G+5"),f("B8")])],m&&["lesson.backs",c`${x("look")}${["R3","G+5","WX"].map(f)}`],m&&["kind.WX",I([f("WX")],[d("Y1","misfits","night"),d("R8","fits","night")])],(u||m)&&["kind.E",I([m?f("YE"):d("YE")],[N])],s&&["rule.seven_zero.about",c`${d("Y7")}${x("swap")}${d("B0")}`],r>0&&["lesson.knockout",I([P,c`<b class="gauge">${r}</b>`],[c`<span class="out">${N}</span>`])],i!=="none"&&["how.call",I([d("B8","fits"),d("B3")],[c`<b class="uno">${a("play.uno")}</b>`])],["how.win",I([d("B3","fits")],[c`<span class="winners">${l&&b(l,!0)}${x("crown")}</span>`])]].filter(T=>!!T)}function ro({view:t}){let[n,e]=H("step",0),o=Cs(t),s=Math.min(n,o.length-1),[r,i]=o[s],[l,u]=[a(r,{count:t.room.rules.knockout}),s===o.length-1];return v(()=>Et(l),[l]),c`<div key=${s} class="lesson" aria-hidden="true">${i}</div>
    <p class="caption" role="status">${l}</p>
    <div class="steps">
      <button aria-label=${a("tutorial.back")} disabled=${s===0} onClick=${()=>e(s-1)}>${x("back")}</button>
      <span class="dots" aria-hidden="true">${o.map((m,p)=>c`<i class=${p===s?"here":""} />`)}</span>
      <button class="primary" aria-label=${a(u?"tutorial.done":"tutorial.next")}
        onClick=${u?w:()=>e(s+1)}>${x(u?"check":"next")}</button>
    </div>
    <div class="list">${an(l)}${cn()}</div>`}function ao(){let[t]=B(!Wn("tutorial"));return v(()=>tt("tutorial","offered"),[]),c`<button class="row offer ${t?"first":""}" aria-haspopup="dialog" onClick=${()=>y({sheet:"tutorial"})}>
    ${t?k("preset/junior"):x("help")}${a("sheet.tutorial")}</button>`}function io({view:t}){let{room:n}=t,e=j(t).some(({name:o,avatar:s})=>o.startsWith(a(`animal.${s}`)));return c`<main class="page" tabindex="-1">
    <div class="scroll lobby">
      ${Te(t)}
      ${S(t)?Ss(t):Os(n)}
      <${Rs} view=${t} />
      <${ao} />
      <div class="tiles">
        ${co("invite",n.code,a("invite.about"))}
        ${co("rules",Vt(n),he(t))}
      </div>
      <${Jt} view=${t}>
        <div class="menu">${e&&Ot("name","name")}${Ot("add_player","add")}</div>
        ${Xt(t)}
        ${t.me.shared&&sn(t.me.shared)}
      <//>
    </div>
    <footer>${S(t)?Ms(t):c`<p class="waiting" role="status">${Bs(t)}</p>`}</footer>
  </main>`}var lo=({preset:t,rules:n})=>a(t?`preset.${t}.about`:`rule.deck.${n.deck}.about`);function Ss({room:t,choices:n}){return c`<section class="game">
    <h2 id="game">${a("lobby.game")}</h2>
    <div class="games" role="radiogroup" aria-labelledby="game">${n.games.map(e=>bn(t,e))}</div>
    <p class="small">${lo(t)}</p>
  </section>`}function Os(t){return c`<section class="game chosen ${t.preset}" aria-live="polite">${yn(t)}
    <div><h2>${Vt(t)}</h2><p class="small">${lo(t)}</p></div></section>`}function co(t,n,e){return c`<button class="tile ${t}" aria-label=${a(`sheet.${t}`)} aria-describedby=${t}
    aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    <span class="label">${x(t)}${a(`sheet.${t}`)}</span>
    <span id=${t}><b translate=${t!=="invite"}>${n}</b> <small>${e}</small></span>
  </button>`}function Ms(t){let n=t.room.players.length<t.choices.min_seats,e=c`<span class="line-up">${t.room.players.map(o=>k(Gt(o)))}</span>`;return c`${n&&c`<p class="small">${a("refusal.too_few_players")}</p>`}
    ${Kt(t)}
    <button key="start" class="primary" disabled=${n} onClick=${()=>$("start")}>${e}${a("lobby.start")}</button>`}function Bs(t){let n=_(t,t.room.host);return t.me.seat===void 0?mt(t):n?a("lobby.waiting",{name:n.name}):a("lock.settling")}var As=500;function Rs({view:t}){let{lengths:n,rules:e,minutes:o}=t.room,s=n.find(p=>p.target===e.target&&p.minutes===o);if(!s)return null;let r=c`<h2 id="length">${a("length.title")}</h2>`,i=p=>p.minutes?"":a("length.about",{count:p.estimate});if(!S(t))return c`<section class="length"><div class="heading">${r}
      <p><b>${Bt(t,s)}</b> <small>${i(s)}</small></p></div></section>`;let l=V(t)&&!o?e.target:As,u=n.filter(p=>p.minutes||[0,l].includes(p.target)),m=p=>{let{target:d,minutes:f}=p,g=f?"length.unit":d?"length.points":"length.round",C=V(t,d)&&a("length.or_points",{count:d});return c`<label class="preset">
      <input type="radio" name="length" checked=${p===s}
        onClick=${()=>$("set_rules",{options:{target:d},minutes:f})}
        aria-label=${[Bt(t,p),i(p)].filter(Boolean).join(", ")} />
      <span aria-hidden="true"><b>${f||d||1}</b> <small>${a(g)}</small>
        <small class="estimate">${f?C:a("length.short",{count:p.estimate})}</small></span></label>`};return c`<section class="length">
    <div class="heading">${r}</div>
    <div class="chips" role="radiogroup" aria-labelledby="length">${u.map(m)}</div>
  </section>`}function Ls({view:t}){let[n]=t.me.claims??[];if(!_(t,n))return Is(t)??c`<${Es} view=${t} />`;let o=s=>()=>$("answer_claim",{player:n,approve:s});return c`<aside class="claim" key=${n}>
    <p role="status">${a(A(t,n)?"claim.move":"claim.question",Yn(t,n))}</p>
    <button onClick=${o(!1)}>${a("claim.deny")}</button>
    <button class="primary" onClick=${o(!0)}>${a("claim.allow")}</button>
  </aside>`}function Is(t){let n=_(t,t.me.claim)?.name;return n===void 0?null:c`<aside class="claim" key="own">
    <p role="status"><b>${a("claim.asked",{name:n})}</b> <small>${Un(t)}</small></p>
    <button onClick=${()=>Gn()}>${a("cancel")}</button>
  </aside>`}function Es({view:t}){let n=(t.me.taken??[]).map(i=>`${t.room.code} ${i}`),e=(yt("moved")??[]).filter(i=>n.includes(i)),o=n.findIndex(i=>!e.includes(i)),s=_(t,t.me.taken?.[o]);if(!s)return null;let r=()=>{Ft("moved",[...e,n[o]]),y()};return c`<aside class="claim" key=${n[o]}>
    <p role="status">${a("told.moved",{name:s.name})}</p>
    <button onClick=${r}>${a("told.ok")}</button>
    ${Jn(s,()=>jt(s,!0))}
  </aside>`}var Ps={menu:Ns,rules:ge,players:({view:t})=>c`<${Jt} view=${t} />${S(t)&&c`<h3>${a("lobby.bots")}</h3>${Kt(t)}`}`,invite:Ws,add_player:no,react:rn(Pe),name:rn(Fs),leave:rn(Hs),tutorial:ro,tally:Se,backs:Xe,end:vs,new_match:({view:t})=>c`${uo(t)}${mo("new_match",()=>$("rematch"))}`};function Ns({view:t}){let n=S(t)&&t.table&&t.phase!=="match_over",e=(s,r)=>c`<button class="row" onClick=${()=>y({sheet:s})}>${x(r)}${a(`sheet.${s}`)}</button>`,o=c`<button class="row" onClick=${()=>K("pause")}>${x("pause")}${a("menu.pause")}</button>`;return c`<div class="menu">
      ${t.table&&[e("rules","rules"),e("players","players"),e("invite","invite")]}${e("tutorial","help")}
      ${n&&!t.paused&&o}${n&&e("end","end")}
      ${e("name","name")}${e("leave","leave")}
      ${t.room.tally.length>0&&e("tally","crown")}${Ot("add_player","add")}
    </div>
    ${t.table&&Xt(t)}
    <div class="list">${so()}${an(a("aid.speech"))}${cn()}
      ${S(t)&&E("reactions.title",t.room.reactions,s=>$("set_reactions",{on:s}))}</div>
    ${t.table&&t.me.shared&&sn(t.me.shared)}
    ${te()}`}var uo=t=>t.table&&c`<${Qt} view=${t} table=${t.table} />`;function vs({view:t}){if(t.phase!=="playing"&&t.phase!=="round_over")return null;let n=t.phase==="playing",e=n&&(t.table?.last_round||!t.room.rules.target),o=c`<button class="primary" onClick=${()=>K("finish",{now:!0})}>${a("finish.now")}</button>`,s=c`<button class=${n?"":"primary"} onClick=${()=>K("finish")}>
    ${a(n?"finish.later":"finish.button")}</button>`;return c`${uo(t)}
    <p>${a(e?"finish.already":`finish.${t.phase}`)} ${a("confirm.end_match.about")}</p>
    <${Mt} onCancel=${w}>${n&&o}${!e&&s}${po("end_match",()=>$("end_match"))}<//>`}function Hs({view:t,player:n}){let e=t.me.shared&&a("shared.leave",{name:n.name});return mo("leave",()=>it(n.id),e)}function mo(t,n,e=a(`confirm.${t}.about`)){return c`<p>${e}</p><${Mt} onCancel=${w}>${po(t,n)}<//>`}function po(t,n){return c`<button class="danger" onClick=${()=>{w(),n()}}>${a(`confirm.${t}`)}</button>`}function Ws({view:t}){let[n,e]=B(null);if(v(()=>{jn("invite").then(e)},[]),!n)return c`<div class="invitation"><div class="qr" /></div>`;if(!n.ok)return c`<p class="problem" role="alert">${a(`refusal.${n.reason}`)}</p>`;let o=n.modules.length,s=n.modules.flatMap((r,i)=>[...r].map((l,u)=>+l?`M${u} ${i}h1v1h-1z`:""));return c`<div class="invitation">
    <svg class="qr" viewBox="0 0 ${o} ${o}" role="img" aria-label=${a("invite.code")}>
      <path d=${s.join("")} /></svg>
    <p>${a(t.room.closed?"refusal.room_closed":"invite.hint")} <b translate=${!1}>${n.url.replace("http://","")}</b></p>
  </div>
  <div class="menu">${Gs(t)}</div>`}function Fs({view:t,player:n}){let[e,o]=H(`name ${n.id}`,n.name),[s,r]=B(null),i=async m=>{if(m.preventDefault(),e===n.name)return w();let p=await Dn("set_name",{name:e},n.id);if(!p.ok)return r(p.reason);t.me.shared||tt("name",e),w()},l=async m=>{(await $("set_avatar",{avatar:m},n.id)).ok&&!t.me.shared&&tt("avatar",`${m}`)},u=Zn(t,n.avatar,l);return t.room.nicknames?u:c`<form class="rename" onSubmit=${i}>
    <${Qn} name=${e} onInput=${m=>o(m.currentTarget.value)} />
    ${u}${wt(s)}
    <button class="primary">${a("name.save")}</button>
  </form>`}function Gs(t){let n=Kn(t);return c`<a class="row wide" href=${n} target="_blank" rel="noopener">${x("screen")}
    <span class="grow"><b>${a("menu.table")}</b> <small translate=${!1}>${location.host}${n}</small></span></a>`}function su(){for(let t of[oo,Be,ne,Ie])vn.addEventListener("change",t);for(let t of["pointerdown","click"])addEventListener(t,Le,!0);window.speechSynthesis?.addEventListener?.("voiceschanged",()=>y())}function ru(t){let{table:n}=t;return n?n.outcome?c`<${Oe} view=${t} table=${n} outcome=${n.outcome} />`:c`<${to} view=${t} table=${n} />`:c`<${io} view=${t} />`}export{Ls as ClaimQuestion,Ps as SHEETS,ru as playerScreen,su as startListening};
