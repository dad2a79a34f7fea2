import{$ as k,A as Pt,B as L,C as D,D as $t,E as ht,F as Pn,G as gt,H as Nn,I as wn,J as Gn,K as $,L as ct,M as Wn,N as V,O as Nt,P as a,Q as w,R as wt,S as lt,T as it,U as Fn,V as Hn,W as ut,X as b,Y as Gt,Z as x,_ as O,a as B,aa as Dn,b as P,ba as jn,c as U,ca as Wt,d as X,da as Ft,e as c,ea as Un,f as h,fa as qn,g as En,ga as Yn,h as y,ha as zn,i as F,ia as Vn,j as R,ja as Ht,k as q,ka as Jn,l as In,m as K,n as at,o as Lt,p as ft,q as an,r as T,s as H,t as N,u as vt,v as Y,w as z,x as M,y as Et,z as It}from"/static/shared.js";var oo=1e3,cn=null;function Xn(){let t=F();(t?.phase==="playing"||t?.phase==="round_over")&&t.me.id!==void 0&&!t.paused?cn??=navigator.wakeLock?so():ro():(cn?.(),cn=null)}function so(){let t=()=>navigator.wakeLock.request("screen").catch(()=>null),n=t(),e=()=>{n=n.then(o=>o&&!o.released?o:t())};for(let o of $t)addEventListener(o,e);return()=>{for(let o of $t)removeEventListener(o,e);n.then(o=>o?.release())}}function ro(){let t=Object.assign(document.createElement("canvas"),{width:16,height:16}),n=()=>t.getContext("2d")?.fillRect(0,0,t.width,t.height);n();let e=t.captureStream?.();if(!e)return()=>{};let o=document.createElement("video");Object.assign(o,{className:"awake",muted:!0,playsInline:!0,srcObject:e}),o.setAttribute("aria-hidden","true"),document.documentElement.append(o);let s=()=>{n(),navigator.audioSession&&D&&o.muted&&(e.addTrack(D.createMediaStreamDestination().stream.getTracks()[0]),Object.assign(o,{muted:!1,srcObject:new MediaStream(e)})),o.paused&&o.play().catch(()=>{})};s();let r=setInterval(s,oo);for(let l of $t)addEventListener(l,s);return()=>{clearInterval(r);for(let l of $t)removeEventListener(l,s);for(let l of e.getTracks())l.stop();o.srcObject=null,o.remove()}}var Q=t=>t[0]==="W"?t:t.slice(1),yt=({table:t})=>t?.side==="night"?"day":"night",G=(t,n,e="",o=Pt(t))=>b(`card/${n}`,e,o),Z=(t,n,e=Pt(t))=>G(t,n,w(n),e);function J(t){let n=t.room.rules.deck==="two_sided"?yt(t):Pt(t);return b(n?`back/${n}`:"card/back")}var ao=5e3,jt=t=>!/^(\d|S|R|D|W4?)$/.test(Q(t))&&a(`kind.${Q(t)}`);function ln(t){let n=T(t,t.me.id);return n===H(t)[0]?"kinds":`kinds.${n?.name}`}var Dt={key:"",ranks:new Set};function Kn(t){let{key:n,ranks:e}=Dt;e.size>0&&n===ln(t)&&Lt(n,[...ft(n)??[],...e]),e.clear()}function Qn(t){let{hand:n=[],drawn:e,unplayable:o={}}=t.me,s=ft(ln(t))??[],r=(e?[e]:n).filter(i=>jt(i)&&!s.includes(Q(i))),l=i=>Number(Object.values(o).flat().includes(i));return r.sort((i,u)=>l(i)-l(u)),r.filter((i,u)=>r.map(Q).indexOf(Q(i))===u)}function Zn({view:t,cards:n}){let[e,o]=B(0);P(()=>{let i=setTimeout(()=>o(e+1),ao);return()=>clearTimeout(i)},[e]);let[s,r]=[n[e%n.length],ln(t)];Dt.key!==r&&(Dt={key:r,ranks:new Set}),Dt.ranks.add(Q(s));let l=i=>c`<p key=${i} class=${i===s?"tip":"unseen"}>${G(t,i,w(i))}<span>${jt(i)}</span></p>`;return c`<div class="tips" role="note">${n.map(l)}</div>`}var co=350,lo=1500,ne=t=>t==="uno"||t.startsWith("catch");function kt(t){let n=t.me.moves??[];return h.sent||h.settling?n.filter(ne):n}var tt=(t,n)=>t.filter(e=>e.split(" ")[1]===n&&!ne(e)),nt=({me:t})=>!!t.moves?.some(n=>n.startsWith("play")),mt=({me:t,table:n,paused:e})=>!e&&(n?.exposed===t.seat||!!t.held&&n?.exposed===null&&!!t.moves?.includes("uno"));async function bt(t,n,e,o=y){if(gt([12]),h.sent)return;let s={key:n},r=h.view?.me.hand?.length,l=$("move",{move:t,holding:r,look:!0});h.view&&Kn(h.view),o({sent:s,picking:null,notice:null,...e}),await l,h.sent===s&&y({sent:null})}function ee(t,n){n.detail<2&&bt(t)}var te=0;function un(t,n){gt([12]),$("move",{move:t},n),!(t!=="uno"||!h.view?.me.shared)&&(clearTimeout(te),te=setTimeout(()=>y({caller:null}),lo),y({caller:n}))}function oe(t,n,e,o){let s=e.detail>0||e.type==="pointerup";if(h.sent||h.settling&&s)return;let r=tt(t.me.moves??[],n.card);if(r.length===0)return io(t,n.card,e);if(r.length>1)return y({picking:n,notice:null});if(!s)return bt(r[0],n.key);bt(r[0],n.key,{settling:!0},h.picking||h.notice?y:o),setTimeout(()=>y({settling:!1}),co)}function io(t,n,e){Ut(e.currentTarget,{marginLeft:["0","-6px","6px","-3px","0"]});for(let[o,s]of Object.entries(t.me.unplayable??{}))s.includes(n)&&In(`refusal.${o}`)}function Ut(t,n){t instanceof Element&&!matchMedia("(prefers-reduced-motion: reduce)").matches&&t.animate(n,{duration:320,easing:"ease-out"})}var mn=()=>at("hints")==="on";function et(t,n){return mn()&&n.includes(t.me.hint??"")?{"data-hint":"","aria-describedby":"hint"}:{}}function se(t,n){let{picking:e,reveal:o}=h,s=t.me.moves??[],{players:r}=t.room;if(t.paused)return c`<${pn} key="paused" title=${it(t)}><div class="buttons">${xt(t)}</div><//>`;let l=e?tt(s,e.card):s.filter(u=>u.startsWith("color"));if(l.length>0){let u=e&&e.card[0]!=="W",d=p=>{let f=p.slice(p.lastIndexOf(" ")+1),_=()=>bt(p,e?.key);if(!u)return c`<button data-color=${f} onClick=${_} ...${et(t,[p])}>${b(`suit/${f}`)}${a(`color.${f}`)}</button>`;let S="ABCDEFGHIJ".indexOf(f),[{name:E},I]=[r[S],n.counts[S]];return c`<button aria-label="${E}: ${a("play.cards",{count:I})}" onClick=${_} ...${et(t,[p])}>
        <span class="face">${x(r[S])}<b class="count">${I}</b></span>${O(r[S])}</button>`},m=e?jt(e.card):a(n.facing?"pick.roulette":"pick.turned_up");return c`<${pn} key=${e?.key??"color"} title=${a(u?"pick.swap":"pick.color")}
      about=${m} onClose=${e&&(()=>y({picking:null}))}>
      <div class=${u?"targets":"colors"}>${l.map(d)}</div><//>`}if(!o)return null;let i=a("play.reveal",{name:r[o.seat]?.name});return c`<${pn} key="reveal" title=${i} onClose=${Wn} says=${o.verdict.n}
    look=${o.hand.length>6?"look many":"look"}>
    <p class="verdict">${Hn(t,o.verdict)}</p>
    <div class="revealed" tabindex="0">${o.hand.map(u=>c`<span>${Z(t,u)}</span>`)}</div><//>`}function xt(t){let n=M(t)&&t.paused==="restarted",e=()=>y({sheet:"new_match"});return c`<button class="primary" onClick=${()=>$("resume")}>${a("paused.resume")}</button>
    ${n&&c`<button class="quiet" aria-haspopup="dialog" onClick=${e}>${a("sheet.new_match")}</button>`}`}function pn({title:t,about:n,onClose:e,says:o,look:s="",children:r}){let l=X(null);return U(()=>{h.sheet||l.current?.focus({preventScroll:!0})},[]),U(()=>{let i=u=>u.key==="Escape"&&!h.sheet&&e?.();return addEventListener("keydown",i,!0),()=>removeEventListener("keydown",i,!0)}),c`<div class="over ${s}" onClick=${i=>i.target===i.currentTarget&&e?.()}>
    <${ut} omit=${o} />
    <section class="panel" role="dialog" aria-labelledby="panel" aria-describedby="about" tabindex="-1" ref=${l}>
      <div class="heading">
        <div class="grow"><h2 id="panel">${t}</h2><p id="about">${n}</p></div>
        ${e&&c`<button class="round" aria-label=${a("close")} onClick=${e}>${k("close")}</button>`}
      </div>
      ${r}
    </section>
  </div>`}var dn=t=>t&&c`<em class="mark">${a("rule.changed")}</em>`;function j(t,n,e,{changed:o,about:s=a(`${t}.about`)}={}){return c`<label class="row setting ${o?"changed":""}">
    <span class="grow"><b id=${t}>${a(t)}</b> ${dn(o)} <small id="${t}.about">${s}</small></span>
    <input type="checkbox" role="switch" checked=${n} aria-labelledby=${t} aria-describedby="${t}.about"
      onChange=${r=>e(r.currentTarget.checked)} />
  </label>`}function pt(t,n,e,o,s,{changed:r,about:l}={}){return c`<div class="row setting choice ${r?"changed":""}">
    <span class="grow"><label for=${t}>${a(t)}</label> ${dn(r)}</span>
    <select id=${t} value=${n} aria-describedby=${l&&`${t}.about`}
      onChange=${i=>s(e[i.currentTarget.selectedIndex])}>
      ${e.map(i=>c`<option value=${i}>${o(i)}</option>`)}</select>
    ${l&&c`<small id="${t}.about">${l}</small>`}
  </div>`}function qt(t,n,{changed:e,about:o}){return c`<div class="row setting choice ${e?"changed":""}">
    <span class="grow"><b>${t}</b> ${dn(e)}</span> <span class="value">${n}</span> <small>${o}</small></div>`}function Tt(t,n){return c`<button key=${t} class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    ${k(n)}${a(`sheet.${t}`)}</button>`}var re=0;addEventListener("click",({clientX:t})=>re=t,!0);function _t({onCancel:t,children:n}){let[e]=B(re<innerWidth/2),o=c`<button onClick=${t}>${a("cancel")}</button>`;return c`<div class="confirmation">${e&&o}<div>${n}</div>${!e&&o}</div>`}var le=(t,n)=>[...new Set([...n,t])].sort((e,o)=>e-o),fn=t=>a(t?"rule.timer.seconds":"rule.timer.none",{count:t});function St(t,{target:n,minutes:e}){if(!e)return a(n?"rule.target.points":"rule.target.none",{count:n});let o=z(t,n)?` ${a("length.or_points",{count:n})}`:"";return a("length.minutes",{count:e})+o}var ie=(t,n)=>t.rules[n],ue=({room:t,choices:n})=>Object.values(n.groups).flat().filter(e=>ie(t,e)!==n.usual[e]),Yt=t=>a(`preset.${t.preset??"custom"}`);function $n({preset:t,rules:n}){return b(`preset/${t??{full:"standard",numbers:"junior",ruthless:"ruthless",two_sided:"day_and_night"}[n.deck]}`)}function me(t){let[n,{timer:e}]=[ue(t).length,t.room];return[n&&a("rules.changed",{count:n}),e&&fn(e)].filter(Boolean).join(" · ")}function pe({view:t}){let{room:n,choices:e}=t,o=M(t)&&t.phase==="lobby",s=ue(t),r=([i,u])=>c`<h3>${a(`group.${i}`)}</h3>
    <div class="list">${u.map(d=>ae(t,d,o))}${i==="turn"&&ce(t,o)}
      ${i==="winning"&&o&&po(t)}</div>`,l=c`<div class="in-force">${$n(n)}
      <div><h3>${Yt(n)}</h3><p>${a("rules.basics")}</p></div></div>
    <div class="list">${mo(t)}${s.map(i=>ae(t,i,!1))}${n.timer>0&&ce(t,!1)}</div>`;return c`${o?uo(t):l}
    <details class="single-rules">
      <summary class="row setting">${k("rules")}<span class="grow"><b>${a("rules.single")}</b> <small>
        ${s.length?a("rules.changed",{count:s.length}):a("rules.unchanged")}</small></span></summary>
      ${Object.entries(e.groups).map(r)}
    </details>`}function hn(t,n){let e=t.target_chosen?{target:t.rules.target}:void 0;return c`<label class="preset ${n}">
    <input type="radio" name="preset" aria-label=${a(`preset.${n}`)} aria-describedby="about-${n}" checked=${n===t.preset}
      onClick=${()=>$("set_rules",{preset:n,options:e})} />
    <span>${b(`preset/${n}`)}
      <span><b>${a(`preset.${n}`)}</b> <small id="about-${n}">${a(`preset.${n}.about`)}</small></span></span>
  </label>`}function uo({room:t,choices:n}){let e=n.presets.filter(o=>!n.games.includes(o));return c`<div class="presets pictured" role="radiogroup" aria-label=${a("rules.presets")}>${e.map(o=>hn(t,o))}</div>`}function ae({room:t,choices:n},e,o){let[s,r]=[`rule.${e}`,ie(t,e)],i={about:a(typeof r=="string"?`${s}.${r}.about`:`${s}.about`),changed:r!==n.usual[e]},u=m=>$("set_rules",{options:{[e]:m}}),d=m=>m&&typeof m=="number"?String(m):a(m===!0?"rule.on":m?`${s}.${m}`:"rule.off");return o?typeof r=="boolean"?j(s,r,u,i):pt(s,r,n.options[e],d,u,i):qt(a(s),d(r),i)}function mo(t){let{target:n}=t.room.rules,e=t.table?.seconds_left===null?0:t.room.minutes;return qt(a("length.title"),St(t,{target:n,minutes:e}),{about:gn(t,e>0)})}function gn(t,n){let{scoring:e,target:o}=t.room.rules;return[z(t)&&a(`results.${e}`,{target:o}),n&&a("results.timed")].filter(Boolean).join(" ")}function po(t){let{room:n,choices:e}=t,o=le(n.rules.target,e.targets),s=r=>St(t,{target:r,minutes:r===e.max_target?n.minutes:0});return pt("length.score",n.rules.target,o,s,r=>$("set_rules",{options:{target:r}}))}function ce({room:t,choices:n},e){let o={about:a("rule.timer.about"),changed:t.timer>0};if(!e)return qt(a("rule.timer"),fn(t.timer),o);let s=le(t.timer,n.timers);return pt("rule.timer",t.timer,s,fn,r=>$("set_rules",{timer:r}),o)}var Ct=({team:t})=>t!==null&&a("player.team",{number:t+1});function zt({view:t,children:n}){let{room:e,me:o,table:s}=t,r=({id:u,name:d,bot:m})=>{let p=()=>N(t,u)?ct(u):$("remove",{player:u}),f=u===h.removing;return c`${f&&c`<button class="danger" onClick=${p}>${a("player.sure")}</button>`}
      <button class="round" aria-label=${f?a("cancel"):a("player.remove",{name:d})}
        onClick=${m?p:()=>y({removing:f?null:u})}>${k("close")}</button>`},l=(u,d)=>c`<li key=${u.id} class="row ${N(t,u.id)?"me":""}">
    ${x(u)}
    <span class="grow"><b>${O(u)}</b> <small>${$o(t,u)}</small></span>
    ${s&&d<s.scores.length&&c`<span class="score">${s.scores[d]}</span>`}
    ${(N(t,u.id)?o.shared:M(t)&&!u.leaving&&(u.bot||!e.newcomer_host))&&r(u)}
  </li>`,i=u=>$("close_room",{closed:u});return c`<div class="players">
    <ul class="list" aria-label=${a("sheet.players")}>${an(t).map(l)}</ul>
    ${n}
    ${M(t)&&j("lobby.close",e.closed,i)}
  </div>`}function Vt(t){return c`<div class="levels">${t.choices.levels.map(fo)}</div>`}function Jt(t){if(!M(t)||!an(t).some(({bot:e,covered:o})=>e||o))return null;let n=e=>a(`pace.${e}`);return pt("pace.title",t.room.pace,t.choices.paces,n,e=>$("set_pace",{pace:e}))}function fo(t){let n=a(`level.${t}`);return c`<button aria-label=${a("lobby.add_bot",{level:n})} onClick=${()=>$("add_bot",{level:t})}>
    <span>+${b("avatar/bot")}</span>${n}</button>`}function $o(t,n){let{room:e,me:o}=t;return[N(t,n.id)&&a(o.shared?"player.here":"player.you"),n.id===e.host&&a("player.host"),n.bot&&a("player.bot",{level:a(`level.${n.bot}`)}),Ct(n),n.away&&a(n.covered?"player.covered":"player.away"),n.leaving&&a("player.leaving"),e.waiting.includes(n)&&!n.away&&a("player.waiting")].filter(Boolean).join(" · ")}var de=1200;function yn({room:t},{scores:n,outcome:e}){let o=t.rules.scoring==="lowest_wins"?1:-1,s=l=>e?.points[l]??0,r=l=>Number(t.players[l].leaving&&!e?.match_winners.includes(l));return[...t.players.keys()].sort((l,i)=>r(l)-r(i)||o*(n[l]-n[i])||s(l)-s(i))}function Xt({view:t,table:n,outcome:e}){let{players:o,rules:s}=t.room,{scores:r}=n,l=yn(t,n),i=Math.max(z(t)?s.target:0,...r,1),u=m=>!e&&!o[m].leaving&&r.some(Boolean)&&r[m]===r[l[0]],d=(m,p)=>c`<li class="row ${vt(t,m)?"me":""} ${n.out.includes(m)?"out":""}"
    style=${{"--delay":`${e?.team.includes(m)?de:de*p/l.length}ms`}}>
    ${x(o[m])}
    <span class="grow">
      <b>${O(o[m])}</b> <small>${Ct(o[m])}</small>
      <span class="bar"><i style=${{width:`${100*r[m]/i}%`}} /></span>
    </span>
    ${u(m)&&k("crown")}
    ${e&&e.gains[m]>0&&c`<span class="gain">+${e.gains[m]}</span>`}
    <span class="score">${r[m]}</span>
    ${e&&(m===e.winner?ho(t,e):go(t,e,m))}
  </li>`;return c`<ol class="list standings" aria-label=${a("results.scores")}>${l.map(d)}</ol>`}var ho=(t,{last_card:n})=>c`<span class="left-over last"><small>${a(n?"results.last_card":"results.last_left")}</small>
    ${n&&Z(t,n)}</span>`;function go(t,{hands:n,points:e,team:o},s){let r=o.includes(s)?a("results.not_counted"):`= ${e[s]}`;return c`<span class="left-over">
    ${t.table?.out.includes(s)&&c`<b class="stamp">${a("knockout.out")}</b>`}
    ${n[s].map(l=>c`<span>${Z(t,l)}</span>`)}<small>${r}</small></span>`}var bn=({match_winners:t,team:n})=>t.length>0?t:n;function Ot(t){let n=t.table?.outcome;return!!n&&bn(n).some(e=>vt(t,e))}function kn(t,n){let{players:e,rules:o}=t.room,[s,r]=[t.phase==="match_over",bn(n)],l=new Set(r.map(m=>e[m].team??m)).size===1,i=r.map(m=>e[m]).filter(m=>!Y(t,m)),u=i.length<r.length;if(l&&u)return o.partners?a(s?"results.our_match":"results.our_round"):a(s?"results.my_match":"results.my_round");let d=new Intl.ListFormat(Nt).format(i.map(m=>m.name));return u?a("results.tied_match",{name:d}):a(s?"results.match":o.partners?"results.team":"event.out",{name:d,count:r.length})}function fe({view:t,table:n,outcome:e}){let{players:o}=t.room,[s,r]=[t.phase==="match_over",bn(e)],l=c`<div class="winners">${r.map(i=>x(o[i],!0))}</div>`;return c`<main class="page ${s?"match-over":""} ${Ot(t)?"won":""}" tabindex="-1">
    ${Ot(t)&&ko(s?72:24)}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        ${s?bo(t,n,r):l}
        <div role="status"><h2>${kn(t,e)}</h2></div>
        ${!s&&c`<p>${gn(t,n.seconds_left!==null)}</p>`}
        ${t.room.waiting.map(({id:i})=>N(t,i)&&c`<p>${lt(t,i)}</p>`)}
      </div>
      <div>
        <${Xt} view=${t} table=${n} outcome=${e} />
        ${s&&xo(t,e)}
      </div>
    </div>
    <footer><${yo} view=${t} /></footer>
  </main>`}function yo({view:t}){if(t.room.kiosk)return c`<p class="waiting">${a("results.soon")}</p>`;if(t.paused)return c`<p class="small">${it(t)}</p>${xt(t)}`;let n=(e,o="primary")=>c`<button key=${e} class=${o} onClick=${()=>$(e)}>${a(`results.${e}`)}</button>`;if(t.phase==="round_over"){let e=c`<button key="finish" aria-haspopup="dialog" onClick=${()=>y({sheet:"end"})}>${a("finish.button")}</button>`;return c`${M(t)&&e}${n("next_round")}`}return c`${M(t)&&n("end_match","")}${n("rematch")}`}function bo(t,n,e){let o=yn(t,n).filter(u=>!e.includes(u)),s=u=>t.room.players[u].team??u,r=[...new Set(o.map(s))].slice(0,2),l=[e,...r.map(u=>o.filter(d=>s(d)===u))],i=(u,d)=>{let m=u.map(f=>t.room.players[f]),p=f=>O(Y(t,f)?{name:a("player.you")}:f);return c`<div class="step place-${d+1}" style=${{"--sharing":`${Math.min(3,u.length)}`}}>
      <div class="faces">${m.map(f=>x(f,d===0))}</div>
      <div class="block">${d===0?b("trophy"):c`<b>${d+1}</b>`}${m.length<=2&&m.map(p)}</div>
    </div>`};return c`<div class="podium" aria-hidden="true">${l.map(i)}</div>`}function ko(t){let n=Object.values(V),e=o=>c`<i style=${{left:`${o*37%100}%`,animationDelay:`${o*173%900}ms`}}>
      ${b(`suit/${n[o%4]}`)}</i>`;return c`<div key=${t} class="confetti">${[...Array(t).keys()].map(e)}</div>`}function xo(t,{awards:n}){let{room:e}=t,o=r=>Y(t,r)?a("player.you"):r.name,s=({deed:r,seat:l,count:i})=>c`<li class="row">
    ${x(e.players[l])}
    <span class="grow"><b>${a(`award.${r}`)}</b>
      <small>${a("shared.to",{name:o(e.players[l]),text:a(`award.${r}.about`,{count:i})})}</small></span>
  </li>`;return c`<div class="honors">
    ${n.length>0&&c`<h3>${a("results.awards")}</h3><ul class="list awards">${n.map(s)}</ul>`}
    ${e.tally.length>0&&c`<h3>${a("tally.title")}</h3>${$e(e)}`}
  </div>`}function $e(t){let n=e=>c`<li class="row">
    <span class="avatar">${b(`avatar/${e.avatar}`)}</span>
    <b class="grow">${O(e)}</b><span class="score">${e.wins}</span></li>`;return c`<ol class="list" aria-label=${a("tally.title")}>${t.tally.map(n)}</ol>`}function he({view:t}){let[n,e]=q("clearing",!1),o=()=>{R(),$("clear_tally")},s=c`<p>${a("tally.clear.ask")}</p>
    <${_t} onCancel=${()=>e(!1)}>
      <button class="danger" onClick=${o}>${a("tally.clear")}</button><//>`;return c`${$e(t.room)}
    ${M(t)&&(n?s:c`<button key="ask" onClick=${()=>e(!0)}>${a("tally.clear")}</button>`)}`}var To={turn:[[784,0],[1175,.14]],round_over:[[523,0],[659,.11],[784,.22],[1047,.33]],match_over:[[523,0],[659,.12],[784,.24],[1047,.36],[784,.6],[1047,.72],[1319,.96],[1568,.96]]},_o=[[1,.16,.9],[2,.04,.4],[4,.015,.12]],Mt,ge,Kt;function ye(){let t=F(),n=Et(t)?.id,e=t?.phase!==Kt&&(Kt==="playing"||Kt==="round_over");!t||t.paused||t.me.shared?.handing_over||!ht()?be():n!==void 0&&n!==ge?Qt("turn"):e&&Ot(t)&&Qt(t.phase==="match_over"?"match_over":"round_over"),t&&e&&Ot(t)&&gt([60,60,60,60,260]),[ge,Kt]=[n,t?.phase]}function be(){Mt?.disconnect(),Mt=void 0}function Qt(t){if(be(),D?.state==="running"){Mt=D.createGain(),Mt.connect(D.destination);for(let[n,e]of To[t]){let o=D.currentTime+e;for(let[s,r,l]of _o){let[i,u]=[D.createOscillator(),D.createGain()];i.frequency.value=n*s,u.gain.setValueAtTime(0,o),u.gain.linearRampToValueAtTime(r,o+.008),u.gain.exponentialRampToValueAtTime(1e-4,o+l),i.connect(u).connect(Mt),i.start(o),i.stop(o+l)}}}}var ot,xn;function xe({target:t}){let n=t instanceof Element&&t.closest("button, input, select");n&&(ot=n.getBoundingClientRect(),xn=void 0)}var ke=(t,n,e)=>Math.max(t,Math.min(n,e));function Te(){let t=document.querySelector(".notice p");if(!(t instanceof HTMLElement)||!ot||t===xn)return;xn=t;let n=document.querySelector(".seats")?.getBoundingClientRect()??new DOMRect,e=n.right<=ot.left,[o,s]=e?[n.right+10,0]:[10,n.bottom],{clientWidth:r}=document.documentElement;t.className="pointing",t.style.maxWidth=`${Math.min(300,r-o-10)}px`;let{offsetWidth:l,offsetHeight:i}=t,u=ot.x+ot.width/2,d=ke(o,u-l/2,r-10-l),m=ot.top-10-i;t.classList.toggle("below",m<s),t.style.left=`${d}px`,t.style.top=`${m<s?ot.bottom+10:m}px`,t.style.setProperty("--tail",`${ke(22,u-d,l-22)}px`)}var So=5;function Bt({room:t,me:n},{counts:e,turn:o,penalty:s,out:r},l=n.seat??-1){let i=t.rules.knockout-e[l];return i>0&&!r.includes(l)&&i-(l===o?s:0)<=So&&a("knockout.near",{count:i})}function _e(t,n){let[e,o]=[Bt(t,n),t.room.rules.knockout];return e&&c`<span class="gauge" role="img" aria-label=${e}>${t.me.hand?.length}<small>/${o}</small></span>`}function Se({view:t}){let n=T(t,t.me.id),e=o=>c`<button aria-label=${a(`reaction.${o}`)} onClick=${()=>$("react",{reaction:o})}>
      ${b(`reaction/${o}`)}</button>`;return c`<div class="send-off">
    <div class="dazed">${n&&x(n)}
      <span class="stars" aria-hidden="true"><b>★</b><b>★</b><b>★</b></span><b class="stamp">${a("knockout.stamp")}</b></div>
    <p>${a("knockout.watch")}</p>
    <div class="cheers">${t.choices.reactions.map(e)}</div>
  </div>`}var[Co,Oo]=[14,26];function Ce({view:t,table:n}){let{id:e,hand:o,shared:s}=t.me,r=s&&o&&a("shared.whose",{name:T(t,e)?.name}),l=Bo(t,n);return c`<div class="turn">
    <p id="turn" role="status" class=${l.length<=Co?"short":l.length>Oo?"long":""}>${r&&c`<small>${r}</small>`}${l}</p>
    ${o&&_e(t,n)}
    ${n.time_left!==null&&!t.paused&&c`<${_n} />`}
    ${s&&Mo(t,s)}
  </div>`}function Mo(t,n){let e=H(t),o=e[(e.findIndex(({id:l})=>l===t.me.id)+1)%e.length],s=L(t)?void 0:Et(t),r=n.cover&&s||o;return c`<button key=${r.id} class="switch ${s?"due":""}" aria-label=${a("shared.switch",{name:r.name})}
    onClick=${()=>$("pass_phone",{player:r.id})}>${k("swap")}${x(r)}</button>`}function Bo(t,n){let{held:e,drawn:o,moves:s=[]}=t.me;if(t.paused)return a("turn.paused");if(mt(t))return a("turn.call");let r=t.room.players[n.exposed??-1];return e?r?a("turn.held",{name:r.name}):a("lock.settling"):L(t)?n.facing?Tn(t,n,nt(t)):n.run?a("turn.run",{number:n.top[1]}):o?a(s.includes("pass")?"turn.drawn":"turn.forced"):a(nt(t)||!s.includes("draw")?"turn.mine":"turn.draw"):nt(t)?a("turn.jump"):a("turn.other",{name:t.room.players[n.turn??0].name})}function Tn({me:t},{color:n,penalty:e},o){if(!n)return a("turn.roulette");if(!e)return a("turn.challenge_color",{color:a(`color.${n}`)});let s=t.moves?.includes("challenge")?"turn.challenge":o?"turn.stack":"turn.take";return a(s,{count:e})}function _n(){let[,t]=B(0);P(()=>{let e=setInterval(()=>t(performance.now()),250);return()=>clearInterval(e)},[]);let n=Math.max(0,Math.ceil((h.deadline-performance.now())/1e3));return c`<b role="timer" class=${n<=5?"urgent":""} aria-label=${a("rule.timer.seconds",{count:n})}>${n}</b>`}function Oe({view:t,table:n}){let e=T(t,t.me.id);if(!e)return null;let o=H(t).filter(l=>l!==e),s=l=>Ft(l,()=>$("pass_phone",{player:l.id})),r=L(t)?"shared.others_away":"shared.meanwhile";return c`<div class="cover">
    <${ut} />
    <div class="handing" role="status">
      <h2>${a("turn.other",{name:t.room.players[n.turn??0].name})}</h2>
      <p>${t.paused?it(t):a(r,{name:e.name})}</p>
    </div>
    ${n.time_left!==null&&!t.paused&&c`<div class="turn"><${_n} /></div>`}
    ${t.paused&&c`<div class="buttons">${xt(t)}</div>`}
    <button key=${e.id} class="show" data-wary onClick=${()=>$("show_cards")}>
      <span class="portrait">${x(e)}</span>
      <span class="words">${k("look")}<span>${a("shared.show",{name:e.name})}</span></span>
    </button>
    <div class="claims">${o.map(s)}</div>
  </div>`}var Me=t=>t.startsWith("catch");function Sn(t,n,e,o,s={}){return c`<button key="${n} ${t.me.id}" class=${e} disabled=${!kt(t).includes(n)} ...${s} ...${et(t,[n])}
    onClick=${r=>ee(n,r)}>${o}</button>`}function Cn(t,n){let[e,o]=[n.next_back,yt(t)],s=c`<span class="deck" aria-hidden="true">${e?G(t,e,"",o):J(t)}${L(t)&&n.color&&On(t,n)}</span>
    <span class="word">${a("play.draw")}</span>`;if(!e)return Sn(t,"draw","draw",s);let r=a("play.next_back",{side:a(`side.${o}`),card:w(e)});return Sn(t,"draw","draw two-sided",s,{title:r})}var Be=24;function On(t,{facing:n,penalty:e}){let o=Math.min(e,Be),s=r=>c`<i style=${{"--at":`${r+1}`,"--way":r%2?"1":"-1",zIndex:Be-r}}>${J(t)}</i>`;return n&&c`<span class="stack">${[...Array(o).keys()].map(s)}</span>
      <b key=${e} class="penalty" style=${{"--stacked":`${o}`}}>+${e||"?"}</b>`}function Ae({view:t,table:n,drawing:e}){let{id:o,seat:s=-1,shared:r}=t.me,l=T(t,o),i=[...(t.me.moves??[]).filter(p=>p==="pass"||p==="challenge").map(p=>Sn(t,p,`primary ${p}`,a(`play.${p}`))),...Ao(t,n)],u=Qn(t),d=u.length>0&&(i.length===0||t.me.drawn)&&c`<${Zn} key="${o} ${u}" view=${t} cards=${u} />`,m=l&&c`<div class="self">${L(t)&&b("car")}${x(l)}<span class="grow"><b>${O(l)}</b>
    <small>${s>=0&&a("rule.target.points",{count:n.scores[s]})}</small></span></div>`;return n.out.includes(s)&&!r?null:c`<div class="dock">
    ${e?c`<i key="gap" class="draw" />`:!r?.handing_over&&Cn(t,n)}
    <div key="extras" class="extras">${i}${d||i.length===0&&!r?.handing_over&&m}</div>
    ${Ro(t,n)}
  </div>`}function Ao(t,n){let{id:e,moves:o=[],shared:s}=t.me,r=o.some(Me)?[{id:e,calls:o}]:s?.players??[],l=t.room.players[n.exposed??0];return r.flatMap(({id:i,calls:u})=>{let[d,m]=[u.find(Me),T(t,i)];if(!d||!m)return[];let p=a("play.catch",{name:l.name}),f=o.includes(d);return c`<button key="${d} ${i}" class="danger catch" onClick=${()=>un(d,i)}
      aria-label=${f?p:wt(t,i,p)}>
      ${f?c`${a("play.catch.short")}${O(l)}`:c`${x(m)}<small>${a("play.catch.short")}</small>`}
    </button>`})}function Ro(t,n){let{me:e,room:o}=t,s=e.shared?.players.find(({calls:p})=>p.includes("uno")),r=T(t,s?.id??h.caller??e.id),l=r?o.players.indexOf(r):-1,i=r?.id===e.id,u=s||i&&e.moves?.includes("uno"),d=s||n.exposed===l||i&&e.held?"urgent":"",m=e.shared&&r&&(u||n.called.includes(l));return c`<button key="uno ${r?.id}" class="uno ${n.called.includes(l)?"called":d}"
    aria-label=${a("play.uno")} aria-describedby=${m?"caller":void 0} disabled=${!u}
    onClick=${()=>un("uno",r?.id)}>${a("play.uno")}${m&&c`<span id="caller">${O(r)}</span>`}</button>`}var[Lo,vo,Eo,Io]=[50,56,84,124],st=1.5,[Po,Re]=[.8,1.22];function No(t,n,e){for(let o=Io;o>=vo;o-=2){let s=Le(t,n,o,Po*o);if(st*o+8+(s-1)*(Re*o+12/2)<=e)return{size:o,rows:s}}}function wo(t,n,e){let o=l=>Le(t,n,l,44),s=l=>st*l+Math.max(8,(o(l)-1)*Math.max(44,.66*l)),r=Eo;for(;r>Lo&&s(r)>e;)r-=2;return{size:r,rows:o(r)}}var Le=(t,n,e,o)=>Math.ceil(t/Math.max(1,Math.floor((n-e)/o)+1));function ve(t,n,e){let o=n-20,s=e-12-10,r=No(t,o-10,s),{size:l,rows:i}=r??wo(t,o,s),u=Math.ceil(t/i),d=Math.max(44,Math.min(1.04*l,(o-(r?10:0)-l)/Math.max(1,u-1))),m=Math.max(44,Math.min(st*l,(s-st*l)/Math.max(1,i-1))),p=16+Math.max(0,(s-st*l-(i-1)*m)/2),f=i===1?12:Math.min(12,m-(r?Re*l:44)),_=W=>p+Math.floor(W/u)*m,S=W=>{let[g,C]=[Math.floor(W/u),W%u],A=Math.min(u,t-g*u),Rt=C-(A-1)/2,dt=r||i===1?Rt/Math.max(2.5,A/2):0,rn=(n-l)/2+Rt*d;return{transform:`translate(${Math.round(rn)}px, ${Math.round(_(W))}px)`,width:Math.ceil(C===A-1?l:Math.min(l,d)),height:Math.ceil(g===i-1?st*l:m-f),"--fan":`translateY(${dt*dt*8-4}px) rotate(${dt*5}deg)`}},E=Math.floor(_(t-1)+st*l),I={"--size":`${l}px`,"--lift":`${-f}px`,"--depth":`${E}px`};return{place:S,topOf:_,style:I,scrolls:E>e}}var Go=12,Wo=40,Fo=300,Zt=null,rt=null;function Ee(){let t=F();return JSON.stringify([t?.turn,t?.paused,t?.me.hand,h.sheet])}function Ie(t,n){n===0&&!t.hasAttribute("data-dragged")||(t.querySelector("img")?.style.setProperty("--drag",`${-n}px`),t.toggleAttribute("data-dragged",n>0))}function Pe(t,n){let e=({isPrimary:s,currentTarget:r})=>s&&Zt?.card===r?Zt:null,o=s=>{e(s)&&(Zt=null),Ie(s.currentTarget,0)};return{onPointerDown({isPrimary:s,button:r,currentTarget:l,pointerId:i,clientX:u,clientY:d,timeStamp:m}){rt=null,!(n||!s||r!==0)&&(Zt={card:l,x:u,y:d,at:m,moment:Ee()},l.setPointerCapture(i))},onPointerMove(s){let r=e(s);r&&(Math.hypot(s.clientX-r.x,s.clientY-r.y)>Go&&(rt=r.card),rt&&Ie(s.currentTarget,Math.max(0,r.y-s.clientY)))},onPointerUp(s){let r=e(s);if(o(s),!r||r.moment!==Ee())return;let l=r.y-s.clientY>=Math.max(Wo,Math.abs(s.clientX-r.x)),i=s.pointerType==="touch"&&!rt&&s.timeStamp-r.at<Fo;!l&&!i||(rt=r.card,t(s))},onTouchEnd(s){rt===s.currentTarget&&s.cancelable&&s.preventDefault()},onPointerCancel:o,onClick(s){(s.detail===0||rt!==s.currentTarget)&&t(s)}}}var Uo=320,Mn=2e3,Bn=t=>Math.min(Uo,Mn/t);function we({view:t,cards:n}){let e=X(null),[[o,s],r]=B([0,0]);U(()=>{let g=e.current,C=()=>r([g.clientWidth,g.clientHeight]),A=new ResizeObserver(C);return A.observe(g),C(),()=>A.disconnect()},[]);let[,l]=B(h.sent),i=g=>l(Object.assign(h,g).sent),{place:u,topOf:d,style:m,scrolls:p}=ve(n.length,o,s),{newCards:f,oneByOne:_}=Vo(t),S=[...n.keys()].filter(g=>tt(t.me.moves??[],n[g]).length>0);U(()=>{e.current&&S.length>0&&qo(e.current,S.map(d))},[`${S} of ${n}`,o,s]);let I=t.table?.exposed!==null||t.me.moves?.includes("uno")?"leaving":"leaving thrown",W=(g,C)=>{let A=`${g}.${C-n.indexOf(g)}`,Rt=S.includes(C),dt=C===n.indexOf(g),rn=h.sent?.key===A?I:h.picking?.key===A?"picked":Rt?"fits":"",no=_.includes(C)&&{"--arrives":`${_.indexOf(C)*Bn(_.length)}ms`};return c`<button key=${A} class=${rn} style=${{...u(C),...no}} aria-label=${w(g)}
      ...${f.includes(C)?{"data-new":"","aria-describedby":"new"}:{}}
      ...${et(t,dt&&!h.picking?tt(kt(t),g):[])}
      aria-disabled=${tt(kt(t),g).length?void 0:"true"}
      ...${Pe(eo=>oe(t,{card:g,key:A},eo,i),p)}>${G(t,g)}</button>`};return c`<div class="hand ${p?"scrolls":""}" role="group" aria-label=${a("play.hand")}
    aria-describedby="turn" tabindex="-1" ref=${e} style=${m} onKeyDown=${Yo}>${o>0&&n.map(W)}</div>`}function qo(t,n){let e=Math.max(...n)+44+10-t.clientHeight;t.scrollTop=Math.min(Math.max(t.scrollTop,e),Math.min(...n)-12)}function Yo(t){let n=[...t.currentTarget.querySelectorAll("button")],e=n.findIndex(s=>s.matches(":focus")),o={ArrowLeft:e-1,ArrowRight:e+1,Home:0,End:n.length-1}[t.key];o!==void 0&&n[o]?.focus()}function Ne(t,n){let e=[...t];for(let o of n)e.includes(o)&&e.splice(e.indexOf(o),1);return e}function zo(t,n,{me:e,events:o}){let[s,r]=[t.me.hand??[],e.hand??[]],l=o.filter(({seat:m})=>m===e.seat),i=(...m)=>l.some(({kind:p})=>m.includes(p));if(!i("draw","penalty"))return String(r)===String(s)?n:[];let u=l.flatMap(({kind:m,card:p})=>m==="play"&&p?p:[]),d=Ne(r,Ne(s,u));return o.some(({kind:m})=>m==="deal")?[]:i("play","draw")?d:[...n,...d]}function Vo(t){let n=X({view:t,cards:[]}),{view:e,cards:o,until:s}=n.current;if(t!==e){let p=zo(e,o,t),f=t.events.find(({kind:_,seat:S})=>_==="penalty"&&S===t.me.seat);n.current={view:t,cards:p,until:p===o?s:f?.color}}let{hand:r=[],drawn:l}=t.me,i=n.current.cards.length===0&&l?[l]:n.current.cards,u=p=>r.lastIndexOf(r[p])-p<i.filter(f=>f===r[p]).length,d=[...r.keys()].filter(u),m=p=>+(V[r[p][0]]===n.current.until);return{newCards:d,oneByOne:n.current.until?[...d].sort((p,f)=>m(p)-m(f)):[]}}function An(t,n){let e=s=>c`<i data-color=${V[s[0]]}>${b(`card/${s}`)}</i>`,o=t.me.backs?.[n]??[];return o.length>0&&c`<span class="corners" aria-hidden="true">${o.map(e)}</span>`}var Ge=()=>c`<button class="peek" aria-label=${a("sheet.backs")} aria-haspopup="dialog"
    onClick=${()=>y({sheet:"backs"})}>${k("look")}</button>`;function We({view:t}){let n=yt(t),e=o=>{let[s,r=[]]=[t.room.players[o],t.me.backs?.[o]];return r.length>0&&c`<li class="row"><span class="owner">${x(s)}${O(s)}</span>
        <span class="grow">${r.map(l=>Z(t,l,n))}</span></li>`};return c`<p class="small">${a(`backs.${n}`)}</p>
    <ul class="list hidden-faces">${It(t).map(e)}</ul>`}function Fe({view:t,table:n}){let{players:e}=t.room,o=t.me.seat??-1,s=It(t),r=u=>{let d=e[u],m=n.counts[u],p=n.called.includes(u),f=d.team!==null&&d.team===e[o]?.team,[_,S,E]=[n.out.includes(u),Bt(t,n,u),An(t,u)],I=u===n.turn&&n.facing,W=[_?a("knockout.out"):a("play.cards",{count:m}),S,p&&a("play.called"),f?a("player.partner"):Ct(d),d.away&&a("player.away")];return c`<li key=${d.id} id="seat-${u}" class=${_?"out":S?"near":""} aria-current=${u===n.turn}>
      ${E}
      <span class="face" aria-hidden="true">
        ${s.length<=3&&!E&&Ko(t,m)}${x(d)}${Xo(t,u)}
        ${_?c`<b class="stamp">${a("knockout.stamp")}</b>`:c`<b key=${m} class="count ${m===1?"last":""}">${m}</b>`}
        ${I&&c`<b key="owes" class="flag owes">+${n.penalty||"?"}</b>`}
        ${p?c`<b class="flag called">UNO</b>`:f&&c`<b class="flag">♥</b>`}
      </span>
      ${O(d)}<span class="unseen">: ${W.filter(Boolean).join(", ")}</span>
    </li>`},l=s.length>5?"many":s.length<=3?"few":"",i=t.me.backs?.some(u=>u.length>0);return c`<div class="seats ${l} ${i?"peeking":""}">
    ${l==="few"&&Jo(s,n)}
    <ul aria-label=${a("sheet.players")}>${s.map(r)}</ul>
    ${i&&Ge()}
  </div>`}function Jo(t,{turn:n,direction:e}){let o=t.indexOf(n??-1),r={"--along":`${100*(o<0?.5-.6*e:(o+.5)/t.length)}%`,"--heading":`${e}`};return c`<div class="road"><span class=${o<0?"gone":""} style=${r}>${b("car")}</span></div>`}function Xo(t,n){let{n:e,cards:o=0}=h.news.flat().filter(r=>r.kind==="penalty"&&r.color&&r.seat===n).pop()??{},s=r=>c`<i key="${e} ${r}" class="dealt" style=${{animationDelay:`${r*Bn(o)}ms`}}>${J(t)}</i>`;return[...Array(o).keys()].map(s)}function Ko(t,n){let e=Math.min(n,9),o=s=>c`<i style=${{transform:`rotate(${(s-(e-1)/2)*15}deg)`}}>${J(t)}</i>`;return c`<span class="backs">${[...Array(e).keys()].map(o)}</span>`}function He({view:t,table:n,drawing:e,withMessages:o}){let s=X(null),r=t.events.filter(l=>l.kind==="play").pop();return U(()=>{let l=s.current?.querySelector("img"),i=document.getElementById(`seat-${r?.seat}`)??document.querySelector(".hand");if(!r||!l||!i)return;if(r.card!==n.top)return Ut(l,{transform:["scale(0, 1.2)","none"]});let[u,d]=[i.getBoundingClientRect(),l.getBoundingClientRect()],m=u.x+u.width/2-d.x-d.width/2,p=r.seat===t.me.seat?1:.3;Ut(l,{transform:[`translate(${m}px, ${u.y-d.y}px) scale(${p}) rotate(-20deg)`,"none"]})},[r?.n]),c`<div class="stage ${e?"drawing":""}">
    <div class="facts">
      <p class="fact color">${n.color?b(`suit/${n.color}`):c`<b>?</b>`}
        <span>${a(n.color?`color.${n.color}`:"play.no_color")}</span></p>
      <div class="pile" ref=${s}>
        ${G(t,n.top,a("play.top",{card:w(n.top)}))}
        ${!e&&On(t,n)}
      </div>
      ${e&&Cn(t,n)}
      ${Qo(t,n)}
    </div>
    ${o&&c`<${ut} />`}
    <div class="news" role="log">${h.news.map(l=>Zo(t,l))}</div>
  </div>`}function Qo(t,{turn:n,direction:e,out:o}){let{players:s}=t.room,r=n??0;do r=(r+e+s.length)%s.length;while(o.includes(r));let l=s[r];return c`<p key="next" class="fact next">${b(Gt(l))}
    <span><small>${a("play.next")}</small> ${Y(t,l)?a("player.you"):O(l)}</span>${An(t,r)}</p>`}function Zo(t,n){let e=({kind:s,seat:r})=>s==="penalty"&&r===t.me.seat&&t.me.messages,o=n.map(s=>!e(s)&&c`<span>${ns(t,s)} </span>`);return c`<p key=${n[0].n}>${o}</p>`}var ts=["reverse","rotate","reshuffle","hand_over","take_back"];function ns(t,{kind:n,seat:e=-1,target:o=-1,player:s,card:r,color:l,cards:i}){let{players:u}=t.room,d=u[e]??T(t,s),p={play:!!l&&r?.[0]==="W"&&"play_wild",pending:!!l&&"pending_color",jump_in:"jump_with"}[n]||n,_=Y(t,d)&&!ts.includes(n)?`you.${p}`:Y(t,u[o])?`to_you.${p}`:`event.${p}`;return a(_,{name:d?.name,target:u[o]?.name,card:r&&w(r),color:l&&a(`color.${l}`),count:i})}var es=2500;function De({view:t,table:n}){let{hand:e,shared:o,moves:s=[]}=t.me,r=!!o?.looking&&!t.me.held&&!t.paused&&!h.reveal;P(()=>{let m=t.events.some(({kind:_,color:S})=>_==="penalty"&&S),p=es+(m?Mn:0),f=r?setTimeout(()=>$("pass_phone"),p):void 0;return()=>clearTimeout(f)},[r,t.me.id,e?.length]);let l=e?.length??0,i=!o?.handing_over&&se(t,n),u=!!e&&s.includes("draw")&&!nt(t)&&!i,d=[l>18?"huge":l>8&&"large",Fn()&&"told",(t.me.messages?.length??0)>2&&"much",e&&(L(t)?"mine":nt(t)&&"jump"),e&&mt(t)&&"calling",e&&Bt(t,n)&&"near",t.me.backs&&"two-sided",o&&"shared"];return c`<main class="play ${d.filter(Boolean).join(" ")}" tabindex="-1">
    <${o?.handing_over?Oe:os} view=${t} table=${n} question=${i} drawing=${u} />
    <${Ae} view=${t} table=${n} drawing=${u} />
    <span id="hint" hidden>${a("aid.hint")}</span>
    <span id="new" hidden>${a("play.new")}</span>
  </main>`}function os({view:t,table:n,question:e,drawing:o}){let{id:s,hand:r,seat:l=-1}=t.me,i=n.out.includes(l)?Se:!r&&ss;return c`<div class="fair"><i class="sun" /><i class="moon" /></div><div class="tray" />
    <${Fe} view=${t} table=${n} />
    <${He} view=${t} table=${n} drawing=${o} withMessages=${!e} />
    <${Ce} view=${t} table=${n} />
    ${e}
    ${i?c`<${i} view=${t} table=${n} />`:c`<${we} key="${s} ${n.side}" view=${t} cards=${r} />`}`}function ss({view:t,table:n}){let e=(i,u)=>{if(!t.me.free_seats?.includes(i.id))return null;let d=a("watch.take",{name:i.name});return c`<button key=${i.id} class="row" aria-label=${d} aria-describedby="offer-${u}"
      onClick=${()=>$("take_seat",{player:i.id})}>
      ${x(i)}<span class="grow"><b>${d}</b> <small id="offer-${u}">
        ${a("play.cards",{count:n.counts[u]})} · ${a("rule.target.points",{count:n.scores[u]})}
      </small></span></button>`},o=T(t,t.me.id)?.name.replace(/ \d+$/,"")??"",s=t.room.players.some(({id:i,bot:u,away:d})=>!u&&!d&&!N(t,i)),r=(t.room.controls||s)&&jn(t,o),l=async i=>(await ct(t.me.id??-1)).ok&&Wt(i,!!t.me.shared);return c`<div class="watching scroll"><p>${lt(t)}</p>
    ${r&&Ft(r,()=>l(r))}${t.room.players.map(e)}</div>`}var tn=({cover:t})=>j("shared.cover",t,n=>$("set_cover",{cover:n}));function je({view:t}){let{fields:n,submit:e,button:o,refused:s}=Yn(t,R);return c`<form class="rename" onSubmit=${e}>${n}${Ht(s)}${o}</form>`}function nn(t){return({view:n})=>{let[e,o]=q("who",n.me.id),s=l=>c`<label class="preset">
      <input type="radio" name="who" checked=${l.id===e} onClick=${()=>o(l.id)} />
      <span>${x(l)}<b>${O(l)}</b></span></label>`,r=c`<div class="presets who" role="radiogroup" aria-label=${a("shared.who")}>${H(n).map(s)}</div>`;return c`${n.me.shared&&r}<${t} key=${e} view=${n} player=${T(n,e)} />`}}function Rn(){let n=(window.speechSynthesis?.getVoices()??[]).filter(({lang:e,localService:o})=>o&&e.split(/[-_]/)[0]===Nt);return n.find(e=>e.default)??n.find(({lang:e})=>e===navigator.language)??n[0]}var en=()=>at("speech")==="on";function At(t){window.speechSynthesis?.cancel();let n=en()&&t&&Rn();n&&speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(t),{voice:n,lang:n.lang}))}var Ue="";function qe(){if(!en())return;let t=F(),n=t?rs(t):"",e=t?`${t.phase} ${n&&t.turn} ${n}`:"";e!==Ue&&At(n),Ue=e}function rs(t){let{table:n,me:e}=t;if(!n||t.paused)return"";if(n.outcome)return kn(t,n.outcome);let o=T(t,e.id)?.name;return e.shared?.handing_over?L(t)?a("shared.pass",{name:o}):"":mt(t)?a("turn.call"):L(t)?wt(t,e.id,as(t,n)):""}function as(t,n){let{room:e,me:o}=t;return n.color?n.run?a("turn.run",{number:n.top[1]}):o.drawn?a(cs(e.rules)?"turn.forced":"turn.drawn"):n.facing?Tn(t,n,e.rules.stacking):a("spoken.turn"):a("pick.color")+(n.facing?`. ${a("pick.roulette")}`:"")}var cs=t=>(t.force_play||t.draw==="until_playable")&&!t.plain_finish;function Ln(t,n){K(t,n?"on":"off"),y()}function on(t){let n=e=>{Ln("speech",e),At(t)};return j("aid.speech",en(),n,Rn()?{}:{about:a("aid.no_voice")})}var sn=()=>j("aid.hints",mn(),t=>Ln("hints",t));function Ye(){let t=async n=>{Ln("chime",n),await Pn(),ht()&&F()&&Qt("turn")};return j("aid.chime",ht(),t)}var v=(t,n)=>c`${t}${k("next")}${n}`;function ls(t){let{deck:n,stacking:e,answers:o,seven_zero:s,knockout:r,uno_penalty:l}=t.room.rules,[i,u,d]=[T(t,t.me.id),n==="ruthless",n==="two_sided"],m=(g,C)=>c`<span class="example ${C??""}">${g}${C&&k(C==="fits"?"check":"close")}</span>`,p=(g,C,A=d?"day":void 0)=>m(G(t,g,"",A),C),f=g=>p(g,void 0,"night"),_=g=>g.split(" ").map(C=>p(C)),S=c`<span class="suits">${Object.values(V).map(g=>b(`suit/${g}`))}</span>`,E=m(J(t)),I=c`<span class="winners">${i&&x(i)}</span>`;return[["how.match",v([p("R7")],[p("R2","fits"),p("B7","fits"),p("G4","misfits")])],["how.draw",c`${p("R7")}<i />${v([p("G4","misfits"),p("Y1","misfits")],[E])}`],["how.wild",v([p(u?"W6":"W","fits")],[S])],u&&e&&o==="at_least"&&["lesson.stack",v([p("R+4")],[p("B+4","fits"),p("W10","fits"),p("RD","misfits")])],u&&["kind.A",v([p("GA")],_("G2 G8 GS"))],u&&["kind.WC",v([p("WC")],[p("Y1","misfits"),p("B3","misfits"),p("R8","fits")])],u&&["kind.WR4",v([p("WR4")],[S])],d&&["kind.F",v(_("YF R2"),[f("G+5"),f("B8")])],d&&["lesson.backs",c`${k("look")}${["R3","G+5","WX"].map(f)}`],d&&["kind.WX",v([f("WX")],[p("Y1","misfits","night"),p("R8","fits","night")])],(u||d)&&["kind.E",v([d?f("YE"):p("YE")],[I])],s&&["rule.seven_zero.about",c`${p("Y7")}${k("swap")}${p("B0")}`],r>0&&["lesson.knockout",v([E,c`<b class="gauge">${r}</b>`],[c`<span class="out">${I}</span>`])],l!=="none"&&["how.call",v([p("B8","fits"),p("B3")],[c`<b class="uno">${a("play.uno")}</b>`])],["how.win",v([p("B3","fits")],[c`<span class="winners">${i&&x(i,!0)}${k("crown")}</span>`])]].filter(g=>!!g)}function ze({view:t}){let[n,e]=q("step",0),o=ls(t),s=Math.min(n,o.length-1),[r,l]=o[s],[i,u]=[a(r,{count:t.room.rules.knockout}),s===o.length-1];return P(()=>At(i),[i]),c`<div key=${s} class="lesson" aria-hidden="true">${l}</div>
    <p class="caption" role="status">${i}</p>
    <div class="steps">
      <button aria-label=${a("tutorial.back")} disabled=${s===0} onClick=${()=>e(s-1)}>${k("back")}</button>
      <span class="dots" aria-hidden="true">${o.map((d,m)=>c`<i class=${m===s?"here":""} />`)}</span>
      <button class="primary" aria-label=${a(u?"tutorial.done":"tutorial.next")}
        onClick=${u?R:()=>e(s+1)}>${k(u?"check":"next")}</button>
    </div>
    <div class="list">${on(i)}${sn()}</div>`}function Ve(){let[t]=B(!at("tutorial"));return P(()=>K("tutorial","offered"),[]),c`<button class="row offer ${t?"first":""}" aria-haspopup="dialog" onClick=${()=>y({sheet:"tutorial"})}>
    ${t?b("preset/junior"):k("help")}${a("sheet.tutorial")}</button>`}function Xe({view:t}){let{room:n}=t,e=H(t).some(({name:o,avatar:s})=>o.startsWith(a(`animal.${s}`)));return c`<main class="page" tabindex="-1">
    <div class="scroll lobby">
      ${M(t)?is(t):us(n)}
      <${fs} view=${t} />
      <${Ve} />
      <div class="tiles">
        ${Je("invite",n.code,a("invite.about"))}
        ${Je("rules",Yt(n),me(t))}
      </div>
      <${zt} view=${t}>
        <div class="menu">${e&&Tt("name","name")}${Tt("add_player","add")}</div>
        ${Jt(t)}
        ${t.me.shared&&tn(t.me.shared)}
      <//>
    </div>
    <footer>${M(t)?ms(t):c`<p class="waiting" role="status">${ps(t)}</p>`}</footer>
  </main>`}var Ke=({preset:t,rules:n})=>a(t?`preset.${t}.about`:`rule.deck.${n.deck}.about`);function is({room:t,choices:n}){return c`<section class="game">
    <h2 id="game">${a("lobby.game")}</h2>
    <div class="games" role="radiogroup" aria-labelledby="game">${n.games.map(e=>hn(t,e))}</div>
    <p class="small">${Ke(t)}</p>
  </section>`}function us(t){return c`<section class="game chosen ${t.preset}" aria-live="polite">${$n(t)}
    <div><h2>${Yt(t)}</h2><p class="small">${Ke(t)}</p></div></section>`}function Je(t,n,e){return c`<button class="tile ${t}" aria-label=${a(`sheet.${t}`)} aria-describedby=${t}
    aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    <span class="label">${k(t)}${a(`sheet.${t}`)}</span>
    <span id=${t}><b translate=${t!=="invite"}>${n}</b> <small>${e}</small></span>
  </button>`}function ms(t){let n=t.room.players.length<t.choices.min_seats,e=c`<span class="line-up">${t.room.players.map(o=>b(Gt(o)))}</span>`;return c`${n&&c`<p class="small">${a("refusal.too_few_players")}</p>`}
    ${Vt(t)}
    <button key="start" class="primary" disabled=${n} onClick=${()=>$("start")}>${e}${a("lobby.start")}</button>`}function ps(t){let n=T(t,t.room.host);return t.me.seat===void 0?lt(t):n?a("lobby.waiting",{name:n.name}):a("lock.settling")}var ds=500;function fs({view:t}){let{lengths:n,rules:e,minutes:o}=t.room,s=n.find(m=>m.target===e.target&&m.minutes===o);if(!s)return null;let r=c`<h2 id="length">${a("length.title")}</h2>`,l=m=>m.minutes?"":a("length.about",{count:m.estimate});if(!M(t))return c`<section class="length"><div class="heading">${r}
      <p><b>${St(t,s)}</b> <small>${l(s)}</small></p></div></section>`;let i=z(t)&&!o?e.target:ds,u=n.filter(m=>m.minutes||[0,i].includes(m.target)),d=m=>{let{target:p,minutes:f}=m,_=f?"length.unit":p?"length.points":"length.round",S=z(t,p)&&a("length.or_points",{count:p});return c`<label class="preset">
      <input type="radio" name="length" checked=${m===s}
        onClick=${()=>$("set_rules",{options:{target:p},minutes:f})}
        aria-label=${[St(t,m),l(m)].filter(Boolean).join(", ")} />
      <span aria-hidden="true"><b>${f||p||1}</b> <small>${a(_)}</small>
        <small class="estimate">${f?S:a("length.short",{count:m.estimate})}</small></span></label>`};return c`<section class="length">
    <div class="heading">${r}</div>
    <div class="chips" role="radiogroup" aria-labelledby="length">${u.map(d)}</div>
  </section>`}function $s({view:t}){let[n]=t.me.claims??[],e=T(t,n);if(!e)return hs(t)??c`<${gs} view=${t} />`;let o=s=>()=>$("answer_claim",{player:n,approve:s});return c`<aside class="claim" key=${n}>
    <p role="status">${a(N(t,n)?"claim.move":"claim.question",{name:e.name})}</p>
    <button onClick=${o(!1)}>${a("claim.deny")}</button>
    <button class="primary" onClick=${o(!0)}>${a("claim.allow")}</button>
  </aside>`}function hs(t){let n=T(t,t.me.claim)?.name;return n===void 0?null:c`<aside class="claim" key="own">
    <p role="status"><b>${a("claim.asked",{name:n})}</b> <small>${Dn(t)}</small></p>
    <button onClick=${()=>Nn()}>${a("cancel")}</button>
  </aside>`}function gs({view:t}){let n=(t.me.taken??[]).map(l=>`${t.room.code} ${l}`),e=(ft("moved")??[]).filter(l=>n.includes(l)),o=n.findIndex(l=>!e.includes(l)),s=T(t,t.me.taken?.[o]);if(!s)return null;let r=()=>{Lt("moved",[...e,n[o]]),y()};return c`<aside class="claim" key=${n[o]}>
    <p role="status">${a("told.moved",{name:s.name})}</p>
    <button onClick=${r}>${a("told.ok")}</button>
    ${Un(s,()=>Wt(s,!0))}
  </aside>`}function vn(t,n,e){R(),$(t,n,e)}var ys={menu:bs,rules:pe,players:({view:t})=>c`<${zt} view=${t} />${M(t)&&c`<h3>${a("lobby.bots")}</h3>${Vt(t)}`}`,invite:_s,add_player:je,react:nn(xs),name:nn(Ss),leave:nn(Ts),tutorial:ze,tally:he,backs:We,end:ks,new_match:({view:t})=>c`${Qe(t)}${Ze("new_match",()=>$("rematch"))}`};function bs({view:t}){let n=M(t)&&t.table&&t.phase!=="match_over",e=(s,r)=>c`<button class="row" onClick=${()=>y({sheet:s})}>${k(r)}${a(`sheet.${s}`)}</button>`,o=c`<button class="row" onClick=${()=>vn("pause")}>${k("pause")}${a("menu.pause")}</button>`;return c`<div class="menu">
      ${t.table&&[e("rules","rules"),e("players","players"),e("invite","invite")]}${e("tutorial","help")}
      ${n&&!t.paused&&o}${n&&e("end","end")}
      ${e("name","name")}${e("leave","leave")}
      ${t.room.tally.length>0&&e("tally","crown")}${Tt("add_player","add")}
    </div>
    ${t.table&&Jt(t)}
    <div class="list">${Ye()}${on(a("aid.speech"))}${sn()}</div>
    ${t.table&&t.me.shared&&tn(t.me.shared)}
    ${Jn()}`}var Qe=t=>t.table&&c`<${Xt} view=${t} table=${t.table} />`;function ks({view:t}){if(t.phase!=="playing"&&t.phase!=="round_over")return null;let n=t.phase==="playing"&&(t.table?.last_round||!t.room.rules.target),e=c`<button class="primary" onClick=${()=>vn("finish")}>${a("finish.button")}</button>`;return c`${Qe(t)}
    <p>${a(n?"finish.already":`finish.${t.phase}`)} ${a("confirm.end_match.about")}</p>
    <${_t} onCancel=${R}>${!n&&e}${to("end_match",()=>$("end_match"))}<//>`}function xs({view:t,player:n}){let e=o=>c`<button onClick=${()=>vn("react",{reaction:o},n.id)}>
      ${b(`reaction/${o}`)}${a(`reaction.${o}`)}</button>`;return c`<div class="reactions">${t.choices.reactions.map(e)}</div>`}function Ts({view:t,player:n}){let e=t.me.shared&&a("shared.leave",{name:n.name});return Ze("leave",()=>ct(n.id),e)}function Ze(t,n,e=a(`confirm.${t}.about`)){return c`<p>${e}</p><${_t} onCancel=${R}>${to(t,n)}<//>`}function to(t,n){return c`<button class="danger" onClick=${()=>{R(),n()}}>${a(`confirm.${t}`)}</button>`}function _s({view:t}){let[n,e]=B(null);if(P(()=>{wn("invite").then(e)},[]),!n)return c`<div class="invitation"><div class="qr" /></div>`;if(!n.ok)return c`<p class="problem" role="alert">${a(`refusal.${n.reason}`)}</p>`;let o=n.modules.length,s=n.modules.flatMap((r,l)=>[...r].map((i,u)=>+i?`M${u} ${l}h1v1h-1z`:""));return c`<div class="invitation">
    <svg class="qr" viewBox="0 0 ${o} ${o}" role="img" aria-label=${a("invite.code")}>
      <path d=${s.join("")} /></svg>
    <p>${a(t.room.closed?"refusal.room_closed":"invite.hint")} <b translate=${!1}>${n.url.replace("http://","")}</b></p>
  </div>
  <div class="menu">${Cs(t)}</div>`}function Ss({view:t,player:n}){let[e,o]=q(`name ${n.id}`,n.name),[s,r]=B(null),l=async d=>{if(d.preventDefault(),e===n.name)return R();let m=await Gn("set_name",{name:e},n.id);if(!m.ok)return r(m.reason);t.me.shared||K("name",e),R()},i=async d=>{(await $("set_avatar",{avatar:d},n.id)).ok&&!t.me.shared&&K("avatar",`${d}`)},u=Vn(t,n.avatar,i);return t.room.nicknames?u:c`<form class="rename" onSubmit=${l}>
    <${zn} name=${e} onInput=${d=>o(d.currentTarget.value)} />
    ${u}${Ht(s)}
    <button class="primary">${a("name.save")}</button>
  </form>`}function Cs(t){let n=qn(t);return c`<a class="row wide" href=${n} target="_blank" rel="noopener">${k("screen")}
    <span class="grow"><b>${a("menu.table")}</b> <small translate=${!1}>${location.host}${n}</small></span></a>`}function Ti(){for(let t of[qe,ye,Xn,Te])En.addEventListener("change",t);for(let t of["pointerdown","click"])addEventListener(t,xe,!0);window.speechSynthesis?.addEventListener?.("voiceschanged",()=>y())}function _i(t){let{table:n}=t;return n?n.outcome?c`<${fe} view=${t} table=${n} outcome=${n.outcome} />`:c`<${De} view=${t} table=${n} />`:c`<${Xe} view=${t} />`}export{$s as ClaimQuestion,ys as SHEETS,_i as playerScreen,Ti as startListening};
