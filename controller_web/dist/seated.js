import{$ as Cn,A as E,B as ct,C as it,D as $n,E as ut,F as hn,G as gn,H as yn,I as f,J as tt,K as bn,L as vt,M as Mt,N as r,O as R,P as Ot,Q as nt,R as et,S as kn,T as xn,U as ot,V as $,W as Tn,X as k,Y as C,Z as b,_ as _n,a as B,aa as Bt,b as N,ba as Lt,c as H,ca as Sn,d as q,da as vn,e as l,ea as Mn,f as h,fa as On,g as mn,ga as Bn,h as y,ha as At,i as I,ia as Ln,j as M,k as j,l as pn,m as V,n as Z,o as dn,p as fn,q as qt,r as x,s as G,t as A,u as Ct,v as F,w as W,x as _,y as St,z as O}from"/static/shared.js";var Le=1e3,Vt=null;function An(){let t=I();(t?.phase==="playing"||t?.phase==="round_over")&&t.me.id!==void 0&&!t.paused?Vt??=navigator.wakeLock?Ae():we():(Vt?.(),Vt=null)}function Ae(){let t=()=>navigator.wakeLock.request("screen").catch(()=>null),n=t(),e=()=>{n=n.then(o=>o&&!o.released?o:t())};for(let o of ct)addEventListener(o,e);return()=>{for(let o of ct)removeEventListener(o,e);n.then(o=>o?.release())}}function we(){let t=Object.assign(document.createElement("canvas"),{width:16,height:16}),n=()=>t.getContext("2d")?.fillRect(0,0,t.width,t.height);n();let e=t.captureStream?.();if(!e)return()=>{};let o=document.createElement("video");Object.assign(o,{className:"awake",muted:!0,playsInline:!0,srcObject:e}),o.setAttribute("aria-hidden","true"),document.documentElement.append(o);let s=()=>{n(),navigator.audioSession&&E&&o.muted&&(e.addTrack(E.createMediaStreamDestination().stream.getTracks()[0]),Object.assign(o,{muted:!1,srcObject:new MediaStream(e)})),o.paused&&o.play().catch(()=>{})};s();let a=setInterval(s,Le);for(let c of ct)addEventListener(c,s);return()=>{clearInterval(a);for(let c of ct)removeEventListener(c,s);for(let c of e.getTracks())c.stop();o.srcObject=null,o.remove()}}var Ie=350,Ee=1500,In=t=>t==="uno"||t.startsWith("catch");function pt(t){let n=t.me.moves??[];return h.sent||h.settling?n.filter(In):n}var Y=(t,n)=>t.filter(e=>e.split(" ")[1]===n&&!In(e)),z=({me:t})=>!!t.moves?.some(n=>n.startsWith("play")),st=({me:t,table:n,paused:e})=>!e&&(n?.exposed===t.seat||!!t.held&&n?.exposed===null&&!!t.moves?.includes("uno"));async function mt(t,n,e,o=y){if(ut([12]),h.sent)return;let s={key:n},a=h.view?.me.hand?.length,c=f("move",{move:t,holding:a,look:!0});o({sent:s,picking:null,notice:null,...e}),await c,h.sent===s&&y({sent:null})}function En(t,n){n.detail<2&&mt(t)}var wn=0;function Yt(t,n){ut([12]),f("move",{move:t},n),!(t!=="uno"||!h.view?.me.shared)&&(clearTimeout(wn),wn=setTimeout(()=>y({caller:null}),Ee),y({caller:n}))}function Rn(t,n,e,o){let s=e.detail>0||e.type==="pointerup";if(h.sent||h.settling&&s)return;let a=Y(t.me.moves??[],n.card);if(a.length===0)return Re(t,n.card,e);if(a.length>1)return y({picking:n,notice:null});if(!s)return mt(a[0],n.key);mt(a[0],n.key,{settling:!0},h.picking||h.notice?y:o),setTimeout(()=>y({settling:!1}),Ie)}function Re(t,n,e){zt(e.currentTarget,{marginLeft:["0","-6px","6px","-3px","0"]});for(let[o,s]of Object.entries(t.me.unplayable??{}))s.includes(n)&&pn(`refusal.${o}`)}function zt(t,n){t instanceof Element&&!matchMedia("(prefers-reduced-motion: reduce)").matches&&t.animate(n,{duration:320,easing:"ease-out"})}var Jt=()=>Z("hints")==="on";function J(t,n){return Jt()&&n.includes(t.me.hint??"")?{"data-hint":"","aria-describedby":"hint"}:{}}function Pn(t,n){let{picking:e,reveal:o}=h,s=t.me.moves??[],{players:a}=t.room;if(t.paused)return l`<${Kt} key="paused" title=${et(t)}><div class="buttons">${dt(t)}</div><//>`;let c=e?Y(s,e.card):s.filter(i=>i.startsWith("color"));if(c.length>0){let i=e&&e.card[0]!=="W",p=m=>{let d=m.slice(m.lastIndexOf(" ")+1),g=()=>mt(m,e?.key);if(!i)return l`<button data-color=${d} onClick=${g} ...${J(t,[m])}>${$(`suit/${d}`)}${r(`color.${d}`)}</button>`;let S="ABCDEFGHIJ".indexOf(d),[{name:D},U]=[a[S],n.counts[S]];return l`<button aria-label="${D}: ${r("play.cards",{count:U})}" onClick=${g} ...${J(t,[m])}>
        <span class="face">${k(a[S])}<b class="count">${U}</b></span>${C(a[S])}</button>`};return l`<${Kt} key=${e?.key??"opening"} title=${r(i?"pick.swap":"pick.color")}
      onClose=${e&&(()=>y({picking:null}))}>
      <div class=${i?"targets":"colors"}>${c.map(p)}</div><//>`}if(!o)return null;let u=r("play.reveal",{name:a[o.seat]?.name});return l`<${Kt} key="reveal" title=${u} onClose=${bn} says=${o.verdict.n}
    look=${o.hand.length>6?"look many":"look"}>
    <p class="verdict">${xn(t,o.verdict)}</p>
    <div class="revealed" tabindex="0">${o.hand.map(i=>l`<span>${$(`card/${i}`,R(i))}</span>`)}</div><//>`}function dt(t){let n=_(t)&&t.paused==="restarted",e=()=>y({sheet:"new_match"});return l`<button class="primary" onClick=${()=>f("resume")}>${r("paused.resume")}</button>
    ${n&&l`<button class="quiet" aria-haspopup="dialog" onClick=${e}>${r("sheet.new_match")}</button>`}`}function Kt({title:t,onClose:n,says:e,look:o="",children:s}){let a=q(null);return H(()=>{h.sheet||a.current?.focus({preventScroll:!0})},[]),H(()=>{let c=u=>u.key==="Escape"&&!h.sheet&&n?.();return addEventListener("keydown",c,!0),()=>removeEventListener("keydown",c,!0)}),l`<div class="over ${o}" onClick=${c=>c.target===c.currentTarget&&n?.()}>
    <${ot} omit=${e} />
    <section class="panel" role="dialog" aria-labelledby="panel" tabindex="-1" ref=${a}>
      <div class="heading">
        <h2 id="panel">${t}</h2>
        ${n&&l`<button class="round" aria-label=${r("close")} onClick=${n}>${b("close")}</button>`}
      </div>
      ${s}
    </section>
  </div>`}var Xt=t=>t&&l`<em class="mark">${r("rule.changed")}</em>`;function P(t,n,e,{changed:o,about:s=r(`${t}.about`)}={}){return l`<label class="row setting ${o?"changed":""}">
    <span class="grow"><b id=${t}>${r(t)}</b> ${Xt(o)} <small id="${t}.about">${s}</small></span>
    <input type="checkbox" role="switch" checked=${n} aria-labelledby=${t} aria-describedby="${t}.about"
      onChange=${a=>e(a.currentTarget.checked)} />
  </label>`}function rt(t,n,e,o,s,{changed:a,about:c}={}){return l`<div class="row setting choice ${a?"changed":""}">
    <span class="grow"><label for=${t}>${r(t)}</label> ${Xt(a)}</span>
    <select id=${t} value=${n} aria-describedby=${c&&`${t}.about`}
      onChange=${u=>s(e[u.currentTarget.selectedIndex])}>
      ${e.map(u=>l`<option value=${u}>${o(u)}</option>`)}</select>
    ${c&&l`<small id="${t}.about">${c}</small>`}
  </div>`}function wt(t,n,{changed:e,about:o}){return l`<div class="row setting choice ${e?"changed":""}">
    <span class="grow"><b>${t}</b> ${Xt(e)}</span> <span class="value">${n}</span> <small>${o}</small></div>`}function ft(t,n){return l`<button key=${t} class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    ${b(n)}${r(`sheet.${t}`)}</button>`}var Nn=0;addEventListener("click",({clientX:t})=>Nn=t,!0);function $t({onCancel:t,children:n}){let[e]=B(Nn<innerWidth/2),o=l`<button onClick=${t}>${r("cancel")}</button>`;return l`<div class="confirmation">${e&&o}<div>${n}</div>${!e&&o}</div>`}var Gn=(t,n)=>[...new Set([...n,t])].sort((e,o)=>e-o),Qt=t=>r(t?"rule.timer.seconds":"rule.timer.none",{count:t});function ht(t,{target:n,minutes:e}){if(!e)return r(n?"rule.target.points":"rule.target.none",{count:n});let o=W(t,n)?` ${r("length.or_points",{count:n})}`:"";return r("length.minutes",{count:e})+o}var Fn=(t,n)=>t.rules[n],Wn=({room:t,choices:n})=>Object.values(n.groups).flat().filter(e=>Fn(t,e)!==n.usual[e]),Zt=t=>r(`preset.${t.preset??"custom"}`);function Dn(t){let[n,{timer:e}]=[Wn(t).length,t.room];return[n&&r("rules.changed",{count:n}),e&&Qt(e)].filter(Boolean).join(" · ")}function Un({view:t}){let{room:n,choices:e}=t,o=_(t)&&t.phase==="lobby",s=Wn(t),a=([u,i])=>l`<h3>${r(`group.${u}`)}</h3>
    <div class="list">${i.map(p=>Hn(t,p,o))}${u==="turn"&&jn(t,o)}
      ${u==="winning"&&o&&He(t)}</div>`,c=l`<div class="in-force">${$(`preset/${n.preset??"standard"}`)}
      <div><h3>${Zt(n)}</h3><p>${r("rules.basics")}</p></div></div>
    <div class="list">${Ne(t)}${s.map(u=>Hn(t,u,!1))}${n.timer>0&&jn(t,!1)}</div>`;return l`${o?Pe(t):c}
    <details class="single-rules">
      <summary class="row setting">${b("rules")}<span class="grow"><b>${r("rules.single")}</b> <small>
        ${s.length?r("rules.changed",{count:s.length}):r("rules.unchanged")}</small></span></summary>
      ${Object.entries(e.groups).map(a)}
    </details>`}function Pe({room:t,choices:n}){let e=t.target_chosen?{target:t.rules.target}:void 0,o=s=>l`<label class="preset">
    <input type="radio" name="preset" checked=${s===t.preset}
      onClick=${()=>f("set_rules",{preset:s,options:e})} />
    <span>${$(`preset/${s}`)}
      <span><b>${r(`preset.${s}`)}</b> <small>${r(`preset.${s}.about`)}</small></span></span>
  </label>`;return l`<div class="presets pictured" role="radiogroup" aria-label=${r("rules.presets")}>${n.presets.map(o)}</div>`}function Hn({room:t,choices:n},e,o){let[s,a]=[`rule.${e}`,Fn(t,e)],u={about:r(typeof a=="string"?`${s}.${a}.about`:`${s}.about`),changed:a!==n.usual[e]},i=m=>f("set_rules",{options:{[e]:m}}),p=m=>typeof m=="number"?String(m):r(m===!0?"rule.on":m?`${s}.${m}`:"rule.off");return o?typeof a=="boolean"?P(s,a,i,u):rt(s,a,n.options[e],p,i,u):wt(r(s),p(a),u)}function Ne(t){let{target:n}=t.room.rules,e=t.table?.seconds_left===null?0:t.room.minutes;return wt(r("length.title"),ht(t,{target:n,minutes:e}),{about:tn(t,e>0)})}function tn(t,n){let{scoring:e,target:o}=t.room.rules;return[W(t)&&r(`results.${e}`,{target:o}),n&&r("results.timed")].filter(Boolean).join(" ")}function He(t){let{room:n,choices:e}=t,o=Gn(n.rules.target,e.targets),s=a=>ht(t,{target:a,minutes:a===e.max_target?n.minutes:0});return rt("length.score",n.rules.target,o,s,a=>f("set_rules",{options:{target:a}}))}function jn({room:t,choices:n},e){let o={about:r("rule.timer.about"),changed:t.timer>0};if(!e)return wt(r("rule.timer"),Qt(t.timer),o);let s=Gn(t.timer,n.timers);return rt("rule.timer",t.timer,s,Qt,a=>f("set_rules",{timer:a}),o)}var gt=({team:t})=>t!==null&&r("player.team",{number:t+1});function It({view:t,children:n}){let{room:e,me:o,table:s}=t,a=({id:i,name:p,bot:m})=>{let d=()=>A(t,i)?tt(i):f("remove",{player:i}),g=i===h.removing;return l`${g&&l`<button class="danger" onClick=${d}>${r("player.sure")}</button>`}
      <button class="round" aria-label=${g?r("cancel"):r("player.remove",{name:p})}
        onClick=${m?d:()=>y({removing:g?null:i})}>${b("close")}</button>`},c=(i,p)=>l`<li key=${i.id} class="row ${A(t,i.id)?"me":""}">
    ${k(i)}
    <span class="grow"><b>${C(i)}</b> <small>${Ge(t,i)}</small></span>
    ${s&&p<s.scores.length&&l`<span class="score">${s.scores[p]}</span>`}
    ${(A(t,i.id)?o.shared:_(t)&&!i.leaving&&(i.bot||!e.newcomer_host))&&a(i)}
  </li>`,u=i=>f("close_room",{closed:i});return l`<div class="players">
    <ul class="list" aria-label=${r("sheet.players")}>${qt(t).map(c)}</ul>
    ${n}
    ${_(t)&&P("lobby.close",e.closed,u)}
  </div>`}function Et(t){return l`<div class="levels">${t.choices.levels.map(je)}</div>`}function Rt(t){if(!_(t)||!qt(t).some(({bot:e,covered:o})=>e||o))return null;let n=e=>r(`pace.${e}`);return rt("pace.title",t.room.pace,t.choices.paces,n,e=>f("set_pace",{pace:e}))}function je(t){let n=r(`level.${t}`);return l`<button aria-label=${r("lobby.add_bot",{level:n})} onClick=${()=>f("add_bot",{level:t})}>
    <span>+${$("avatar/bot")}</span>${n}</button>`}function Ge(t,n){let{room:e,me:o}=t;return[A(t,n.id)&&r(o.shared?"player.here":"player.you"),n.id===e.host&&r("player.host"),n.bot&&r("player.bot",{level:r(`level.${n.bot}`)}),gt(n),n.away&&r(n.covered?"player.covered":"player.away"),n.leaving&&r("player.leaving"),e.waiting.includes(n)&&!n.away&&r("player.waiting")].filter(Boolean).join(" · ")}var qn=1200;function nn({room:t},{scores:n,outcome:e}){let o=t.rules.scoring==="lowest_wins"?1:-1,s=c=>e?.points[c]??0,a=c=>Number(t.players[c].leaving&&!e?.match_winners.includes(c));return[...t.players.keys()].sort((c,u)=>a(c)-a(u)||o*(n[c]-n[u])||s(c)-s(u))}function Pt({view:t,table:n,outcome:e}){let{players:o,rules:s}=t.room,{scores:a}=n,c=nn(t,n),u=Math.max(W(t)?s.target:0,...a,1),i=m=>!e&&!o[m].leaving&&a.some(Boolean)&&a[m]===a[c[0]],p=(m,d)=>l`<li class="row ${Ct(t,m)?"me":""}"
    style=${{"--delay":`${e?.team.includes(m)?qn:qn*d/c.length}ms`}}>
    ${k(o[m])}
    <span class="grow">
      <b>${C(o[m])}</b> <small>${gt(o[m])}</small>
      <span class="bar"><i style=${{width:`${100*a[m]/u}%`}} /></span>
    </span>
    ${i(m)&&b("crown")}
    ${e&&e.gains[m]>0&&l`<span class="gain">+${e.gains[m]}</span>`}
    <span class="score">${a[m]}</span>
    ${e&&(m===e.winner?Fe(n.top):We(e,m))}
  </li>`;return l`<ol class="list standings" aria-label=${r("results.scores")}>${c.map(p)}</ol>`}var Fe=t=>l`<span class="left-over last"><small>${r("results.last_card")}</small> ${$(`card/${t}`,R(t))}</span>`;function We({hands:t,points:n,team:e},o){let s=e.includes(o)?r("results.not_counted"):`= ${n[o]}`;return l`<span class="left-over">
    ${t[o].map(a=>l`<span>${$(`card/${a}`,R(a))}</span>`)}<small>${s}</small></span>`}var en=({match_winners:t,team:n})=>t.length>0?t:n;function yt(t){let n=t.table?.outcome;return!!n&&en(n).some(e=>Ct(t,e))}function on(t,n){let{players:e,rules:o}=t.room,[s,a]=[t.phase==="match_over",en(n)],c=new Set(a.map(m=>e[m].team??m)).size===1,u=a.map(m=>e[m]).filter(m=>!F(t,m)),i=u.length<a.length;if(c&&i)return o.partners?r(s?"results.our_match":"results.our_round"):r(s?"results.my_match":"results.my_round");let p=new Intl.ListFormat(Mt).format(u.map(m=>m.name));return i?r("results.tied_match",{name:p}):r(s?"results.match":o.partners?"results.team":"event.out",{name:p,count:a.length})}function Vn({view:t,table:n,outcome:e}){let{players:o}=t.room,[s,a]=[t.phase==="match_over",en(e)],c=l`<div class="winners">${a.map(u=>k(o[u],!0))}</div>`;return l`<main class="page ${s?"match-over":""} ${yt(t)?"won":""}" tabindex="-1">
    ${yt(t)&&qe(s?72:24)}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        ${s?Ue(t,n,a):c}
        <div role="status"><h2>${on(t,e)}</h2></div>
        ${!s&&l`<p>${tn(t,n.seconds_left!==null)}</p>`}
        ${t.room.waiting.map(({id:u})=>A(t,u)&&l`<p>${nt(t,u)}</p>`)}
      </div>
      <div>
        <${Pt} view=${t} table=${n} outcome=${e} />
        ${s&&Ve(t,e)}
      </div>
    </div>
    <footer><${De} view=${t} /></footer>
  </main>`}function De({view:t}){if(t.room.kiosk)return l`<p class="waiting">${r("results.soon")}</p>`;if(t.paused)return l`<p class="small">${et(t)}</p>${dt(t)}`;let n=(e,o="primary")=>l`<button key=${e} class=${o} onClick=${()=>f(e)}>${r(`results.${e}`)}</button>`;if(t.phase==="round_over"){let e=l`<button key="finish" aria-haspopup="dialog" onClick=${()=>y({sheet:"end"})}>${r("finish.button")}</button>`;return l`${_(t)&&e}${n("next_round")}`}return l`${_(t)&&n("end_match","")}${n("rematch")}`}function Ue(t,n,e){let o=nn(t,n).filter(i=>!e.includes(i)),s=i=>t.room.players[i].team??i,a=[...new Set(o.map(s))].slice(0,2),c=[e,...a.map(i=>o.filter(p=>s(p)===i))],u=(i,p)=>{let m=i.map(g=>t.room.players[g]),d=g=>C(F(t,g)?{name:r("player.you")}:g);return l`<div class="step place-${p+1}" style=${{"--sharing":`${Math.min(3,i.length)}`}}>
      <div class="faces">${m.map(g=>k(g,p===0))}</div>
      <div class="block">${p===0?$("trophy"):l`<b>${p+1}</b>`}${m.length<=2&&m.map(d)}</div>
    </div>`};return l`<div class="podium" aria-hidden="true">${c.map(u)}</div>`}function qe(t){let n=Object.values(vt),e=o=>l`<i style=${{left:`${o*37%100}%`,animationDelay:`${o*173%900}ms`}}>
      ${$(`suit/${n[o%4]}`)}</i>`;return l`<div key=${t} class="confetti">${[...Array(t).keys()].map(e)}</div>`}function Ve(t,{awards:n}){let{room:e}=t,o=a=>F(t,a)?r("player.you"):a.name,s=({deed:a,seat:c,count:u})=>l`<li class="row">
    ${k(e.players[c])}
    <span class="grow"><b>${r(`award.${a}`)}</b>
      <small>${r("shared.to",{name:o(e.players[c]),text:r(`award.${a}.about`,{count:u})})}</small></span>
  </li>`;return l`<div class="honors">
    ${n.length>0&&l`<h3>${r("results.awards")}</h3><ul class="list awards">${n.map(s)}</ul>`}
    ${e.tally.length>0&&l`<h3>${r("tally.title")}</h3>${Yn(e)}`}
  </div>`}function Yn(t){let n=e=>l`<li class="row">
    <span class="avatar">${$(`avatar/${e.avatar}`)}</span>
    <b class="grow">${C(e)}</b><span class="score">${e.wins}</span></li>`;return l`<ol class="list" aria-label=${r("tally.title")}>${t.tally.map(n)}</ol>`}function zn({view:t}){let[n,e]=j("clearing",!1),o=()=>{M(),f("clear_tally")},s=l`<p>${r("tally.clear.ask")}</p>
    <${$t} onCancel=${()=>e(!1)}>
      <button class="danger" onClick=${o}>${r("tally.clear")}</button><//>`;return l`${Yn(t.room)}
    ${_(t)&&(n?s:l`<button key="ask" onClick=${()=>e(!0)}>${r("tally.clear")}</button>`)}`}var Ye={turn:[[784,0],[1175,.14]],round_over:[[523,0],[659,.11],[784,.22],[1047,.33]],match_over:[[523,0],[659,.12],[784,.24],[1047,.36],[784,.6],[1047,.72],[1319,.96],[1568,.96]]},ze=[[1,.16,.9],[2,.04,.4],[4,.015,.12]],bt,Jn,Nt;function Kn(){let t=I(),n=St(t)?.id,e=t?.phase!==Nt&&(Nt==="playing"||Nt==="round_over");!t||t.paused||t.me.shared?.handing_over||!it()?Xn():n!==void 0&&n!==Jn?Ht("turn"):e&&yt(t)&&Ht(t.phase==="match_over"?"match_over":"round_over"),t&&e&&yt(t)&&ut([60,60,60,60,260]),[Jn,Nt]=[n,t?.phase]}function Xn(){bt?.disconnect(),bt=void 0}function Ht(t){if(Xn(),E?.state==="running"){bt=E.createGain(),bt.connect(E.destination);for(let[n,e]of Ye[t]){let o=E.currentTime+e;for(let[s,a,c]of ze){let[u,i]=[E.createOscillator(),E.createGain()];u.frequency.value=n*s,i.gain.setValueAtTime(0,o),i.gain.linearRampToValueAtTime(a,o+.008),i.gain.exponentialRampToValueAtTime(1e-4,o+c),u.connect(i).connect(bt),u.start(o),u.stop(o+c)}}}}var K,sn;function Zn({target:t}){let n=t instanceof Element&&t.closest("button, input, select");n&&(K=n.getBoundingClientRect(),sn=void 0)}var Qn=(t,n,e)=>Math.max(t,Math.min(n,e));function te(){let t=document.querySelector(".notice p");if(!(t instanceof HTMLElement)||!K||t===sn)return;sn=t;let n=document.querySelector(".seats")?.getBoundingClientRect()??new DOMRect,e=n.right<=K.left,[o,s]=e?[n.right+10,0]:[10,n.bottom],{clientWidth:a}=document.documentElement;t.className="pointing",t.style.maxWidth=`${Math.min(300,a-o-10)}px`;let{offsetWidth:c,offsetHeight:u}=t,i=K.x+K.width/2,p=Qn(o,i-c/2,a-10-c),m=K.top-10-u;t.classList.toggle("below",m<s),t.style.left=`${p}px`,t.style.top=`${m<s?K.bottom+10:m}px`,t.style.setProperty("--tail",`${Qn(22,i-p,c-22)}px`)}var[Je,Ke]=[14,26];function ne({view:t,table:n}){let{id:e,hand:o,shared:s}=t.me,a=s&&o&&r("shared.whose",{name:x(t,e)?.name}),c=Qe(t,n);return l`<div class="turn">
    <p id="turn" role="status" class=${c.length<=Je?"short":c.length>Ke?"long":""}>${a&&l`<small>${a}</small>`}${c}</p>
    ${n.time_left!==null&&!t.paused&&l`<${rn} />`}
    ${s&&Xe(t,s)}
  </div>`}function Xe(t,n){let e=G(t),o=e[(e.findIndex(({id:c})=>c===t.me.id)+1)%e.length],s=O(t)?void 0:St(t),a=n.cover&&s||o;return l`<button key=${a.id} class="switch ${s?"due":""}" aria-label=${r("shared.switch",{name:a.name})}
    onClick=${()=>f("pass_phone",{player:a.id})}>${b("swap")}${k(a)}</button>`}function Qe(t,n){let{held:e,drawn:o,moves:s=[]}=t.me;if(t.paused)return r("turn.paused");if(st(t))return r("turn.call");let a=t.room.players[n.exposed??-1];if(e)return a?r("turn.held",{name:a.name}):r("lock.settling");if(!O(t))return z(t)?r("turn.jump"):r("turn.other",{name:t.room.players[n.turn??0].name});if(n.penalty){let c=s.includes("challenge")?"turn.challenge":z(t)?"turn.stack":"turn.take";return r(c,{count:n.penalty})}return n.run?r("turn.run",{number:n.top[1]}):o?r(s.includes("pass")?"turn.drawn":"turn.forced"):r(z(t)||!s.includes("draw")?"turn.mine":"turn.draw")}function rn(){let[,t]=B(0);N(()=>{let e=setInterval(()=>t(performance.now()),250);return()=>clearInterval(e)},[]);let n=Math.max(0,Math.ceil((h.deadline-performance.now())/1e3));return l`<b role="timer" class=${n<=5?"urgent":""} aria-label=${r("rule.timer.seconds",{count:n})}>${n}</b>`}function ee({view:t,table:n}){let e=x(t,t.me.id);if(!e)return null;let o=G(t).filter(c=>c!==e),s=c=>Lt(c,()=>f("pass_phone",{player:c.id})),a=O(t)?"shared.others_away":"shared.meanwhile";return l`<div class="cover">
    <${ot} />
    <div class="handing" role="status">
      <h2>${r("turn.other",{name:t.room.players[n.turn??0].name})}</h2>
      <p>${t.paused?et(t):r(a,{name:e.name})}</p>
    </div>
    ${n.time_left!==null&&!t.paused&&l`<div class="turn"><${rn} /></div>`}
    ${t.paused&&l`<div class="buttons">${dt(t)}</div>`}
    <button key=${e.id} class="show" data-wary onClick=${()=>f("show_cards")}>
      <span class="portrait">${k(e)}</span>
      <span class="words">${b("look")}<span>${r("shared.show",{name:e.name})}</span></span>
    </button>
    <div class="claims">${o.map(s)}</div>
  </div>`}var oe=t=>t.startsWith("catch");function se(t,n,e,o){return l`<button key="${n} ${t.me.id}" class=${e} disabled=${!pt(t).includes(n)} ...${J(t,[n])}
    onClick=${s=>En(n,s)}>${o}</button>`}function an(t,n){let e=O(t)&&n.penalty>0&&l`<b class="penalty" aria-hidden="true">+${n.penalty}</b>`,o=l`<span class="deck">${$("card/back")}${e}</span><span class="word">${r("play.draw")}</span>`;return se(t,"draw","draw",o)}function re({view:t,table:n,drawing:e}){let{id:o,seat:s=-1,shared:a}=t.me,c=x(t,o),u=[...(t.me.moves??[]).filter(p=>p==="pass"||p==="challenge").map(p=>se(t,p,`primary ${p}`,r(`play.${p}`))),...Ze(t,n)],i=c&&l`<div class="self">${O(t)&&$("car")}${k(c)}<span class="grow"><b>${C(c)}</b>
    <small>${s>=0&&r("rule.target.points",{count:n.scores[s]})}</small></span></div>`;return l`<div class="dock">
    ${e?l`<i key="gap" class="draw" />`:!a?.handing_over&&an(t,n)}
    <div key="extras" class="extras">${u.length>0?u:!a?.handing_over&&i}</div>
    ${to(t,n)}
  </div>`}function Ze(t,n){let{id:e,moves:o=[],shared:s}=t.me,a=o.some(oe)?[{id:e,calls:o}]:s?.players??[],c=t.room.players[n.exposed??0];return a.flatMap(({id:u,calls:i})=>{let[p,m]=[i.find(oe),x(t,u)];if(!p||!m)return[];let d=r("play.catch",{name:c.name}),g=o.includes(p);return l`<button key="${p} ${u}" class="danger catch" onClick=${()=>Yt(p,u)}
      aria-label=${g?d:Ot(t,u,d)}>
      ${g?l`${r("play.catch.short")}${C(c)}`:l`${k(m)}<small>${r("play.catch.short")}</small>`}
    </button>`})}function to(t,n){let{me:e,room:o}=t,s=e.shared?.players.find(({calls:d})=>d.includes("uno")),a=x(t,s?.id??h.caller??e.id),c=a?o.players.indexOf(a):-1,u=a?.id===e.id,i=s||u&&e.moves?.includes("uno"),p=s||n.exposed===c||u&&e.held?"urgent":"",m=e.shared&&a&&(i||n.called.includes(c));return l`<button key="uno ${a?.id}" class="uno ${n.called.includes(c)?"called":p}"
    aria-label=${r("play.uno")} aria-describedby=${m?"caller":void 0} disabled=${!i}
    onClick=${()=>Yt("uno",a?.id)}>${r("play.uno")}${m&&l`<span id="caller">${C(a)}</span>`}</button>`}var[no,eo,oo,so]=[50,56,84,124],X=1.5,[ro,ae]=[.8,1.22];function ao(t,n,e){for(let o=so;o>=eo;o-=2){let s=le(t,n,o,ro*o);if(X*o+8+(s-1)*(ae*o+12/2)<=e)return{size:o,rows:s}}}function lo(t,n,e){let o=c=>le(t,n,c,44),s=c=>X*c+Math.max(8,(o(c)-1)*Math.max(44,.66*c)),a=oo;for(;a>no&&s(a)>e;)a-=2;return{size:a,rows:o(a)}}var le=(t,n,e,o)=>Math.ceil(t/Math.max(1,Math.floor((n-e)/o)+1));function ce(t,n,e){let o=n-20,s=e-12-10,a=ao(t,o-10,s),{size:c,rows:u}=a??lo(t,o,s),i=Math.ceil(t/u),p=Math.max(44,Math.min(1.04*c,(o-(a?10:0)-c)/Math.max(1,i-1))),m=Math.max(44,Math.min(X*c,(s-X*c)/Math.max(1,u-1))),d=16+Math.max(0,(s-X*c-(u-1)*m)/2),g=u===1?12:Math.min(12,m-(a?ae*c:44)),S=v=>d+Math.floor(v/i)*m,D=v=>{let[w,Tt]=[Math.floor(v/i),v%i],at=Math.min(i,t-w*i),_t=Tt-(at-1)/2,lt=a||u===1?_t/Math.max(2.5,at/2):0,Be=(n-c)/2+_t*p;return{transform:`translate(${Math.round(Be)}px, ${Math.round(S(v))}px)`,width:Math.ceil(Tt===at-1?c:Math.min(c,p)),height:Math.ceil(w===u-1?X*c:m-g),"--fan":`translateY(${lt*lt*8-4}px) rotate(${lt*5}deg)`}},U=Math.floor(S(t-1)+X*c),T={"--size":`${c}px`,"--lift":`${-g}px`,"--depth":`${U}px`};return{place:D,topOf:S,style:T,scrolls:U>e}}var co=12,io=40,uo=300,jt=null,Q=null;function ie(){let t=I();return JSON.stringify([t?.turn,t?.paused,t?.me.hand,h.sheet])}function ue(t,n){n===0&&!t.hasAttribute("data-dragged")||(t.querySelector("img")?.style.setProperty("--drag",`${-n}px`),t.toggleAttribute("data-dragged",n>0))}function me(t,n){let e=({isPrimary:s,currentTarget:a})=>s&&jt?.card===a?jt:null,o=s=>{e(s)&&(jt=null),ue(s.currentTarget,0)};return{onPointerDown({isPrimary:s,button:a,currentTarget:c,pointerId:u,clientX:i,clientY:p,timeStamp:m}){Q=null,!(n||!s||a!==0)&&(jt={card:c,x:i,y:p,at:m,moment:ie()},c.setPointerCapture(u))},onPointerMove(s){let a=e(s);a&&(Math.hypot(s.clientX-a.x,s.clientY-a.y)>co&&(Q=a.card),Q&&ue(s.currentTarget,Math.max(0,a.y-s.clientY)))},onPointerUp(s){let a=e(s);if(o(s),!a||a.moment!==ie())return;let c=a.y-s.clientY>=Math.max(io,Math.abs(s.clientX-a.x)),u=s.pointerType==="touch"&&!Q&&s.timeStamp-a.at<uo;!c&&!u||(Q=a.card,t(s))},onTouchEnd(s){Q===s.currentTarget&&s.cancelable&&s.preventDefault()},onPointerCancel:o,onClick(s){(s.detail===0||Q!==s.currentTarget)&&t(s)}}}function de({view:t,cards:n}){let e=q(null),[[o,s],a]=B([0,0]);H(()=>{let T=e.current,v=()=>a([T.clientWidth,T.clientHeight]),w=new ResizeObserver(v);return w.observe(T),v(),()=>w.disconnect()},[]);let[,c]=B(h.sent),u=T=>c(Object.assign(h,T).sent),{place:i,topOf:p,style:m,scrolls:d}=ce(n.length,o,s),g=yo(t),S=[...n.keys()].filter(T=>Y(t.me.moves??[],n[T]).length>0);H(()=>{e.current&&S.length>0&&$o(e.current,S.map(p))},[`${S} of ${n}`,o,s]);let D=t.table?.exposed===null&&n.length!==2?"leaving thrown":"leaving",U=(T,v)=>{let w=`${T}.${v-n.indexOf(T)}`,Tt=S.includes(v),at=v===n.indexOf(T),_t=h.sent?.key===w?D:h.picking?.key===w?"picked":Tt?"fits":"";return l`<button key=${w} class=${_t} style=${i(v)} aria-label=${R(T)}
      ...${g.includes(v)?{"data-new":"","aria-describedby":"new"}:{}}
      ...${J(t,at&&!h.picking?Y(pt(t),T):[])}
      aria-disabled=${Y(pt(t),T).length?void 0:"true"}
      ...${me(lt=>Rn(t,{card:T,key:w},lt,u),d)}>${$(`card/${T}`)}</button>`};return l`<div class="hand ${d?"scrolls":""}" role="group" aria-label=${r("play.hand")}
    aria-describedby="turn" tabindex="-1" ref=${e} style=${m} onKeyDown=${ho}>${o>0&&n.map(U)}</div>`}function $o(t,n){let e=Math.max(...n)+44+10-t.clientHeight;t.scrollTop=Math.min(Math.max(t.scrollTop,e),Math.min(...n)-12)}function ho(t){let n=[...t.currentTarget.querySelectorAll("button")],e=n.findIndex(s=>s.matches(":focus")),o={ArrowLeft:e-1,ArrowRight:e+1,Home:0,End:n.length-1}[t.key];o!==void 0&&n[o]?.focus()}function pe(t,n){let e=[...t];for(let o of n)e.includes(o)&&e.splice(e.indexOf(o),1);return e}function go(t,n,{me:e,events:o}){let[s,a]=[t.me.hand??[],e.hand??[]],c=o.filter(({seat:m})=>m===e.seat),u=(...m)=>c.some(({kind:d})=>m.includes(d));if(!u("draw","penalty"))return String(a)===String(s)?n:[];let i=c.flatMap(({kind:m,card:d})=>m==="play"&&d?d:[]),p=pe(a,pe(s,i));return o.some(({kind:m})=>m==="deal")?[]:u("play","draw")?p:[...n,...p]}function yo(t){let n=q({view:t,cards:[]}),{view:e,cards:o}=n.current;t!==e&&(n.current={view:t,cards:go(e,o,t)});let{hand:s=[],drawn:a}=t.me,c=n.current.cards.length===0&&a?[a]:n.current.cards,u=i=>s.lastIndexOf(s[i])-i<c.filter(p=>p===s[i]).length;return[...s.keys()].filter(u)}function fe({view:t,table:n}){let{players:e}=t.room,o=t.me.seat??-1,s=e.map((u,i)=>(o+1+i)%e.length).filter(u=>u!==o),a=u=>{let i=e[u],p=n.counts[u],m=n.called.includes(u),d=i.team!==null&&i.team===e[o]?.team,g=[r("play.cards",{count:p}),m&&r("play.called"),d?r("player.partner"):gt(i),i.away&&r("player.away")];return l`<li key=${i.id} id="seat-${u}"  aria-current=${u===n.turn}>
      <span class="face" aria-hidden="true">
        ${s.length<=3&&ko(p)}${k(i)}
        <b key=${p} class="count ${p===1?"last":""}">${p}</b>
        ${m?l`<b class="flag called">UNO</b>`:d&&l`<b class="flag">♥</b>`}
      </span>
      ${C(i)}<span class="unseen">: ${g.filter(Boolean).join(", ")}</span>
    </li>`},c=s.length>5?"many":s.length<=3?"few":"";return l`<div class="seats ${c}">
    ${c==="few"&&bo(s,n)}
    <ul aria-label=${r("sheet.players")}>${s.map(a)}</ul>
  </div>`}function bo(t,{turn:n,direction:e}){let o=t.indexOf(n??-1),a={"--along":`${100*(o<0?.5-.6*e:(o+.5)/t.length)}%`,"--heading":`${e}`};return l`<div class="road"><span class=${o<0?"gone":""} style=${a}>${$("car")}</span></div>`}function ko(t){let n=Math.min(t,9),e=o=>l`<i style=${{transform:`rotate(${(o-(n-1)/2)*15}deg)`}}>${$("card/back")}</i>`;return l`<span class="backs">${[...Array(n).keys()].map(e)}</span>`}function $e({view:t,table:n,drawing:e,withMessages:o}){let s=q(null),a=t.events.filter(c=>c.kind==="play").pop();return H(()=>{let c=s.current?.querySelector("img"),u=document.getElementById(`seat-${a?.seat}`)??document.querySelector(".hand");if(!a||!c||!u)return;let[i,p]=[u.getBoundingClientRect(),c.getBoundingClientRect()],m=i.x+i.width/2-p.x-p.width/2,d=a.seat===t.me.seat?1:.3;zt(c,{transform:[`translate(${m}px, ${i.y-p.y}px) scale(${d}) rotate(-20deg)`,"none"]})},[a?.n]),l`<div class="stage ${e?"drawing":""}">
    <div class="facts">
      <p class="fact color">${n.color?$(`suit/${n.color}`):l`<b>?</b>`}
        <span>${r(n.color?`color.${n.color}`:"play.no_color")}</span></p>
      <div class="pile" ref=${s}>
        ${$(`card/${n.top}`,r("play.top",{card:R(n.top)}))}
        ${n.penalty>0&&!e&&l`<b key=${n.penalty} class="penalty">+${n.penalty}</b>`}
      </div>
      ${e&&an(t,n)}
      ${xo(t,n)}
    </div>
    ${o&&l`<${ot} />`}
    <div class="news" role="log">${h.news.map(c=>To(t,c))}</div>
  </div>`}function xo(t,{turn:n,direction:e}){let{players:o}=t.room,s=o[((n??0)+e+o.length)%o.length];return l`<p key="next" class="fact next">${$(Tn(s))}
    <span><small>${r("play.next")}</small> ${F(t,s)?r("player.you"):C(s)}</span></p>`}function To(t,n){let e=({kind:s,seat:a})=>s==="penalty"&&a===t.me.seat&&t.me.messages,o=n.map(s=>!e(s)&&l`<span>${Co(t,s)} </span>`);return l`<p key=${n[0].n}>${o}</p>`}var _o=["reverse","rotate","reshuffle","hand_over","take_back"];function Co(t,{kind:n,seat:e=-1,target:o=-1,player:s,card:a,color:c,cards:u}){let{players:i}=t.room,p=i[e]??x(t,s),m=n==="play"&&a?.[0]==="W"?"play_wild":n==="jump_in"?"jump_with":n,g=F(t,p)&&!_o.includes(n)?`you.${m}`:F(t,i[o])?`to_you.${m}`:`event.${m}`;return r(g,{name:p?.name,target:i[o]?.name,card:a&&R(a),color:c&&r(`color.${c}`),count:u})}var So=2500;function he({view:t,table:n}){let{hand:e,shared:o,moves:s=[]}=t.me,a=!!o?.looking&&!t.me.held&&!t.paused&&!h.reveal;N(()=>{let m=a?setTimeout(()=>f("pass_phone"),So):void 0;return()=>clearTimeout(m)},[a,t.me.id,e?.length]);let c=e?.length??0,u=!o?.handing_over&&Pn(t,n),i=!!e&&s.includes("draw")&&!z(t)&&!u,p=[c>18?"huge":c>8&&"large",kn()&&"told",(t.me.messages?.length??0)>2&&"much",e&&(O(t)?"mine":z(t)&&"jump"),e&&st(t)&&"calling",o&&"shared"];return l`<main class="play ${p.filter(Boolean).join(" ")}" tabindex="-1">
    <${o?.handing_over?ee:vo} view=${t} table=${n} question=${u} drawing=${i} />
    <${re} view=${t} table=${n} drawing=${i} />
    <span id="hint" hidden>${r("aid.hint")}</span>
    <span id="new" hidden>${r("play.new")}</span>
  </main>`}function vo({view:t,table:n,question:e,drawing:o}){let{id:s,hand:a}=t.me;return l`<div class="fair" /><div class="tray" />
    <${fe} view=${t} table=${n} />
    <${$e} view=${t} table=${n} drawing=${o} withMessages=${!e} />
    <${ne} view=${t} table=${n} />
    ${e}
    ${a?l`<${de} key=${s} view=${t} cards=${a} />`:l`<${Mo} view=${t} table=${n} />`}`}function Mo({view:t,table:n}){let e=(u,i)=>{if(!t.me.free_seats?.includes(u.id))return null;let p=r("watch.take",{name:u.name});return l`<button key=${u.id} class="row" aria-label=${p} aria-describedby="offer-${i}"
      onClick=${()=>f("take_seat",{player:u.id})}>
      ${k(u)}<span class="grow"><b>${p}</b> <small id="offer-${i}">
        ${r("play.cards",{count:n.counts[i]})} · ${r("rule.target.points",{count:n.scores[i]})}
      </small></span></button>`},o=x(t,t.me.id)?.name.replace(/ \d+$/,"")??"",s=t.room.players.some(({id:u,bot:i,away:p})=>!i&&!p&&!A(t,u)),a=(t.room.controls||s)&&Cn(t,o),c=async u=>(await tt(t.me.id??-1)).ok&&Bt(u,!!t.me.shared);return l`<div class="watching scroll"><p>${nt(t)}</p>
    ${a&&Lt(a,()=>c(a))}${t.room.players.map(e)}</div>`}var Gt=({cover:t})=>P("shared.cover",t,n=>f("set_cover",{cover:n}));function ge({view:t}){let{fields:n,submit:e,button:o,refused:s}=Mn(t,M);return l`<form class="rename" onSubmit=${e}>${n}${At(s)}${o}</form>`}function Ft(t){return({view:n})=>{let[e,o]=j("who",n.me.id),s=c=>l`<label class="preset">
      <input type="radio" name="who" checked=${c.id===e} onClick=${()=>o(c.id)} />
      <span>${k(c)}<b>${C(c)}</b></span></label>`,a=l`<div class="presets who" role="radiogroup" aria-label=${r("shared.who")}>${G(n).map(s)}</div>`;return l`${n.me.shared&&a}<${t} key=${e} view=${n} player=${x(n,e)} />`}}function ln(){let n=(window.speechSynthesis?.getVoices()??[]).filter(({lang:e,localService:o})=>o&&e.split(/[-_]/)[0]===Mt);return n.find(e=>e.default)??n.find(({lang:e})=>e===navigator.language)??n[0]}var Wt=()=>Z("speech")==="on";function kt(t){window.speechSynthesis?.cancel();let n=Wt()&&t&&ln();n&&speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(t),{voice:n,lang:n.lang}))}var ye="";function be(){if(!Wt())return;let t=I(),n=t?Oo(t):"",e=t?`${t.phase} ${n&&t.turn} ${n}`:"";e!==ye&&kt(n),ye=e}function Oo(t){let{table:n,me:e}=t;if(!n||t.paused)return"";if(n.outcome)return on(t,n.outcome);let o=x(t,e.id)?.name;return e.shared?.handing_over?O(t)?r("shared.pass",{name:o}):"":st(t)?r("turn.call"):O(t)?Ot(t,e.id,Bo(t,n)):""}function Bo({room:t,me:n},e){if(!e.color)return r("pick.color");if(e.run)return r("turn.run",{number:e.top[1]});if(n.drawn)return r(Lo(t.rules)?"turn.forced":"turn.drawn");if(!e.penalty)return r("spoken.turn");let o=n.moves?.includes("challenge")?"turn.challenge":t.rules.stacking?"turn.stack":"turn.take";return r(o,{count:e.penalty})}var Lo=t=>(t.force_play||t.draw==="until_playable")&&!t.plain_finish;function cn(t,n){V(t,n?"on":"off"),y()}function Dt(t){let n=e=>{cn("speech",e),kt(t)};return P("aid.speech",Wt(),n,ln()?{}:{about:r("aid.no_voice")})}var Ut=()=>P("aid.hints",Jt(),t=>cn("hints",t));function ke(){let t=async n=>{cn("chime",n),await $n(),it()&&I()&&Ht("turn")};return P("aid.chime",it(),t)}var L=(t,n)=>l`<span class="example ${n??""}">${$(`card/${t}`)}${n&&b(n==="fits"?"check":"close")}</span>`,xt=(t,n)=>l`${t}${b("next")}${n}`,xe={"how.match":()=>xt([L("R7")],[L("R2","fits"),L("B7","fits"),L("G4","misfits")]),"how.draw":()=>l`${L("R7")}<i />${xt([L("G4","misfits"),L("Y1","misfits")],[L("back")])}`,"how.wild":()=>xt([L("W","fits")],[l`<span class="suits">${Object.values(vt).map(t=>$(`suit/${t}`))}</span>`]),"how.call":()=>xt([L("B8","fits"),L("B3")],[l`<b class="uno">${r("play.uno")}</b>`]),"how.win":t=>xt([L("B3","fits")],[l`<span class="winners">${t&&k(t,!0)}${b("crown")}</span>`])};function Te({view:t}){let[n,e]=j("step",0),o=Object.keys(xe).filter(u=>u!=="how.call"||t.room.rules.uno_penalty!=="none"),s=Math.min(n,o.length-1),[a,c]=[r(o[s]),s===o.length-1];return N(()=>kt(a),[a]),l`<div key=${s} class="lesson" aria-hidden="true">${xe[o[s]](x(t,t.me.id))}</div>
    <p class="caption" role="status">${a}</p>
    <div class="steps">
      <button aria-label=${r("tutorial.back")} disabled=${s===0} onClick=${()=>e(s-1)}>${b("back")}</button>
      <span class="dots" aria-hidden="true">${o.map((u,i)=>l`<i class=${i===s?"here":""} />`)}</span>
      <button class="primary" aria-label=${r(c?"tutorial.done":"tutorial.next")}
        onClick=${c?M:()=>e(s+1)}>${b(c?"check":"next")}</button>
    </div>
    <div class="list">${Dt(a)}${Ut()}</div>`}function _e(){let[t]=B(!Z("tutorial"));return N(()=>V("tutorial","offered"),[]),l`<button class="row offer ${t?"first":""}" aria-haspopup="dialog" onClick=${()=>y({sheet:"tutorial"})}>
    ${t?$("preset/junior"):b("help")}${r("sheet.tutorial")}</button>`}function Se({view:t}){let{room:n}=t,e=G(t).some(({name:o,avatar:s})=>o.startsWith(r(`animal.${s}`)));return l`<main class="page" tabindex="-1">
    <div class="scroll lobby">
      <div class="crest">${$("logo")}</div>
      <${Eo} view=${t} />
      <${_e} />
      <div class="tiles">
        ${Ce("invite",n.code,r("invite.about"))}
        ${Ce("rules",Zt(n),Dn(t))}
      </div>
      <${It} view=${t}>
        <div class="menu">${e&&ft("name","name")}${ft("add_player","add")}</div>
        ${Rt(t)}
        ${t.me.shared&&Gt(t.me.shared)}
      <//>
    </div>
    <footer>${_(t)?Ao(t):l`<p class="waiting" role="status">${wo(t)}</p>`}</footer>
  </main>`}function Ce(t,n,e){return l`<button class="tile ${t}" aria-label=${r(`sheet.${t}`)} aria-describedby=${t}
    aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    <span class="label">${b(t)}${r(`sheet.${t}`)}</span>
    <span id=${t}><b translate=${t!=="invite"}>${n}</b> <small>${e}</small></span>
  </button>`}function Ao(t){let n=t.room.players.length<t.choices.min_seats;return l`${n&&l`<p class="small">${r("refusal.too_few_players")}</p>`}
    ${Et(t)}
    <button key="start" class="primary" disabled=${n} onClick=${()=>f("start")}>${r("lobby.start")}</button>`}function wo(t){let n=x(t,t.room.host);return t.me.seat===void 0?nt(t):n?r("lobby.waiting",{name:n.name}):r("lock.settling")}var Io=500;function Eo({view:t}){let{lengths:n,rules:e,minutes:o}=t.room,s=n.find(m=>m.target===e.target&&m.minutes===o);if(!s)return null;let a=l`<h2 id="length">${r("length.title")}</h2>`,c=m=>m.minutes?"":r("length.about",{count:m.estimate});if(!_(t))return l`<section class="length"><div class="heading">${a}
      <p><b>${ht(t,s)}</b> <small>${c(s)}</small></p></div></section>`;let u=W(t)&&!o?e.target:Io,i=n.filter(m=>m.minutes||[0,u].includes(m.target)),p=m=>{let{target:d,minutes:g}=m,S=g?"length.unit":d?"length.points":"length.round",D=W(t,d)&&r("length.or_points",{count:d});return l`<label class="preset">
      <input type="radio" name="length" checked=${m===s}
        onClick=${()=>f("set_rules",{options:{target:d},minutes:g})}
        aria-label=${[ht(t,m),c(m)].filter(Boolean).join(", ")} />
      <span aria-hidden="true"><b>${g||d||1}</b> <small>${r(S)}</small>
        <small class="estimate">${g?D:r("length.short",{count:m.estimate})}</small></span></label>`};return l`<section class="length">
    <div class="heading">${a}</div>
    <div class="chips" role="radiogroup" aria-labelledby="length">${i.map(p)}</div>
  </section>`}function Ro({view:t}){let[n]=t.me.claims??[],e=x(t,n);if(!e)return Po(t)??l`<${No} view=${t} />`;let o=s=>()=>f("answer_claim",{player:n,approve:s});return l`<aside class="claim" key=${n}>
    <p role="status">${r(A(t,n)?"claim.move":"claim.question",{name:e.name})}</p>
    <button onClick=${o(!1)}>${r("claim.deny")}</button>
    <button class="primary" onClick=${o(!0)}>${r("claim.allow")}</button>
  </aside>`}function Po(t){let n=x(t,t.me.claim)?.name;return n===void 0?null:l`<aside class="claim" key="own">
    <p role="status"><b>${r("claim.asked",{name:n})}</b> <small>${_n(t)}</small></p>
    <button onClick=${()=>hn()}>${r("cancel")}</button>
  </aside>`}function No({view:t}){let n=(t.me.taken??[]).map(c=>`${t.room.code} ${c}`),e=(fn("moved")??[]).filter(c=>n.includes(c)),o=n.findIndex(c=>!e.includes(c)),s=x(t,t.me.taken?.[o]);if(!s)return null;let a=()=>{dn("moved",[...e,n[o]]),y()};return l`<aside class="claim" key=${n[o]}>
    <p role="status">${r("told.moved",{name:s.name})}</p>
    <button onClick=${a}>${r("told.ok")}</button>
    ${Sn(s,()=>Bt(s,!0))}
  </aside>`}function un(t,n,e){M(),f(t,n,e)}var Ho={menu:jo,rules:Un,players:({view:t})=>l`<${It} view=${t} />${_(t)&&l`<h3>${r("lobby.bots")}</h3>${Et(t)}`}`,invite:Do,add_player:ge,react:Ft(Fo),name:Ft(Uo),leave:Ft(Wo),tutorial:Te,tally:zn,end:Go,new_match:({view:t})=>l`${ve(t)}${Me("new_match",()=>f("rematch"))}`};function jo({view:t}){let n=_(t)&&t.table&&t.phase!=="match_over",e=(s,a)=>l`<button class="row" onClick=${()=>y({sheet:s})}>${b(a)}${r(`sheet.${s}`)}</button>`,o=l`<button class="row" onClick=${()=>un("pause")}>${b("pause")}${r("menu.pause")}</button>`;return l`<div class="menu">
      ${t.table&&[e("rules","rules"),e("players","players"),e("invite","invite")]}${e("tutorial","help")}
      ${n&&!t.paused&&o}${n&&e("end","end")}
      ${e("name","name")}${e("leave","leave")}
      ${t.room.tally.length>0&&e("tally","crown")}${ft("add_player","add")}
    </div>
    ${t.table&&Rt(t)}
    <div class="list">${ke()}${Dt(r("aid.speech"))}${Ut()}</div>
    ${t.table&&t.me.shared&&Gt(t.me.shared)}
    ${Ln()}`}var ve=t=>t.table&&l`<${Pt} view=${t} table=${t.table} />`;function Go({view:t}){if(t.phase!=="playing"&&t.phase!=="round_over")return null;let n=t.phase==="playing"&&(t.table?.last_round||!t.room.rules.target),e=l`<button class="primary" onClick=${()=>un("finish")}>${r("finish.button")}</button>`;return l`${ve(t)}
    <p>${r(n?"finish.already":`finish.${t.phase}`)} ${r("confirm.end_match.about")}</p>
    <${$t} onCancel=${M}>${!n&&e}${Oe("end_match",()=>f("end_match"))}<//>`}function Fo({view:t,player:n}){let e=o=>l`<button onClick=${()=>un("react",{reaction:o},n.id)}>
      ${$(`reaction/${o}`)}${r(`reaction.${o}`)}</button>`;return l`<div class="reactions">${t.choices.reactions.map(e)}</div>`}function Wo({view:t,player:n}){let e=t.me.shared&&r("shared.leave",{name:n.name});return Me("leave",()=>tt(n.id),e)}function Me(t,n,e=r(`confirm.${t}.about`)){return l`<p>${e}</p><${$t} onCancel=${M}>${Oe(t,n)}<//>`}function Oe(t,n){return l`<button class="danger" onClick=${()=>{M(),n()}}>${r(`confirm.${t}`)}</button>`}function Do({view:t}){let[n,e]=B(null);if(N(()=>{gn("invite").then(e)},[]),!n)return l`<div class="invitation"><div class="qr" /></div>`;if(!n.ok)return l`<p class="problem" role="alert">${r(`refusal.${n.reason}`)}</p>`;let o=n.modules.length,s=n.modules.flatMap((a,c)=>[...a].map((u,i)=>+u?`M${i} ${c}h1v1h-1z`:""));return l`<div class="invitation">
    <svg class="qr" viewBox="0 0 ${o} ${o}" role="img" aria-label=${r("invite.code")}>
      <path d=${s.join("")} /></svg>
    <p>${r(t.room.closed?"refusal.room_closed":"invite.hint")} <b translate=${!1}>${n.url.replace("http://","")}</b></p>
  </div>
  <div class="menu">${qo(t)}</div>`}function Uo({view:t,player:n}){let[e,o]=j(`name ${n.id}`,n.name),[s,a]=B(null),c=async p=>{if(p.preventDefault(),e===n.name)return M();let m=await yn("set_name",{name:e},n.id);if(!m.ok)return a(m.reason);t.me.shared||V("name",e),M()},u=async p=>{(await f("set_avatar",{avatar:p},n.id)).ok&&!t.me.shared&&V("avatar",`${p}`)},i=Bn(t,n.avatar,u);return t.room.nicknames?i:l`<form class="rename" onSubmit=${c}>
    <${On} name=${e} onInput=${p=>o(p.currentTarget.value)} />
    ${i}${At(s)}
    <button class="primary">${r("name.save")}</button>
  </form>`}function qo(t){let n=vn(t);return l`<a class="row wide" href=${n} target="_blank" rel="noopener">${b("screen")}
    <span class="grow"><b>${r("menu.table")}</b> <small translate=${!1}>${location.host}${n}</small></span></a>`}function tc(){for(let t of[be,Kn,An,te])mn.addEventListener("change",t);for(let t of["pointerdown","click"])addEventListener(t,Zn,!0);window.speechSynthesis?.addEventListener?.("voiceschanged",()=>y())}function nc(t){let{table:n}=t;return n?n.outcome?l`<${Vn} view=${t} table=${n} outcome=${n.outcome} />`:l`<${he} view=${t} table=${n} />`:l`<${Se} view=${t} />`}export{Ro as ClaimQuestion,Ho as SHEETS,nc as playerScreen,tc as startListening};
