import{$ as Cn,A as E,B as ct,C as it,D as $n,E as ut,F as hn,G as gn,H as yn,I as f,J as tt,K as bn,L as St,M as vt,N as a,O as P,P as Mt,Q as nt,R as et,S as kn,T as xn,U as ot,V as $,W as Tn,X as k,Y as C,Z as b,_ as _n,a as B,aa as Ot,b as N,ba as Bt,c as H,ca as Sn,d as q,da as vn,e as l,ea as Mn,f as h,fa as On,g as mn,ga as Bn,h as y,ha as Lt,i as I,ia as Ln,j as M,k as j,l as pn,m as V,n as Z,o as dn,p as fn,q as qt,r as x,s as G,t as A,u as _t,v as F,w as W,x as _,y as Ct,z as O}from"/static/shared.js";var Be=1e3,Vt=null;function An(){let t=I();(t?.phase==="playing"||t?.phase==="round_over")&&t.me.id!==void 0&&!t.paused?Vt??=navigator.wakeLock?Le():Ae():(Vt?.(),Vt=null)}function Le(){let t=()=>navigator.wakeLock.request("screen").catch(()=>null),n=t(),e=()=>{n=n.then(o=>o&&!o.released?o:t())};for(let o of ct)addEventListener(o,e);return()=>{for(let o of ct)removeEventListener(o,e);n.then(o=>o?.release())}}function Ae(){let t=Object.assign(document.createElement("canvas"),{width:16,height:16}),n=()=>t.getContext("2d")?.fillRect(0,0,t.width,t.height);n();let e=t.captureStream?.();if(!e)return()=>{};let o=document.createElement("video");Object.assign(o,{className:"awake",muted:!0,playsInline:!0,srcObject:e}),o.setAttribute("aria-hidden","true"),document.documentElement.append(o);let s=()=>{n(),navigator.audioSession&&E&&o.muted&&(e.addTrack(E.createMediaStreamDestination().stream.getTracks()[0]),Object.assign(o,{muted:!1,srcObject:new MediaStream(e)})),o.paused&&o.play().catch(()=>{})};s();let r=setInterval(s,Be);for(let c of ct)addEventListener(c,s);return()=>{clearInterval(r);for(let c of ct)removeEventListener(c,s);for(let c of e.getTracks())c.stop();o.srcObject=null,o.remove()}}var we=350,Ie=1500,In=t=>t==="uno"||t.startsWith("catch");function pt(t){let n=t.me.moves??[];return h.sent||h.settling?n.filter(In):n}var Y=(t,n)=>t.filter(e=>e.split(" ")[1]===n&&!In(e)),z=({me:t})=>!!t.moves?.some(n=>n.startsWith("play")),st=({me:t,table:n,paused:e})=>!e&&(n?.exposed===t.seat||!!t.held&&n?.exposed===null&&!!t.moves?.includes("uno"));async function mt(t,n,e,o=y){if(ut([12]),h.sent)return;let s={key:n},r=h.view?.me.hand?.length,c=f("move",{move:t,holding:r,look:!0});o({sent:s,picking:null,notice:null,...e}),await c,h.sent===s&&y({sent:null})}function En(t,n){n.detail<2&&mt(t)}var wn=0;function Yt(t,n){ut([12]),f("move",{move:t},n),!(t!=="uno"||!h.view?.me.shared)&&(clearTimeout(wn),wn=setTimeout(()=>y({caller:null}),Ie),y({caller:n}))}function Pn(t,n,e,o){let s=e.detail>0||e.type==="pointerup";if(h.sent||h.settling&&s)return;let r=Y(t.me.moves??[],n.card);if(r.length===0)return Ee(t,n.card,e);if(r.length>1)return y({picking:n,notice:null});if(!s)return mt(r[0],n.key);mt(r[0],n.key,{settling:!0},h.picking||h.notice?y:o),setTimeout(()=>y({settling:!1}),we)}function Ee(t,n,e){zt(e.currentTarget,{marginLeft:["0","-6px","6px","-3px","0"]});for(let[o,s]of Object.entries(t.me.unplayable??{}))s.includes(n)&&pn(`refusal.${o}`)}function zt(t,n){t instanceof Element&&!matchMedia("(prefers-reduced-motion: reduce)").matches&&t.animate(n,{duration:320,easing:"ease-out"})}var Jt=()=>Z("hints")==="on";function J(t,n){return Jt()&&n.includes(t.me.hint??"")?{"data-hint":"","aria-describedby":"hint"}:{}}function Rn(t,n){let{picking:e,reveal:o}=h,s=t.me.moves??[],{players:r}=t.room;if(t.paused)return l`<${Kt} key="paused" title=${et(t)}><div class="buttons">${dt(t)}</div><//>`;let c=e?Y(s,e.card):s.filter(i=>i.startsWith("color"));if(c.length>0){let i=e&&e.card[0]!=="W",p=m=>{let d=m.slice(m.lastIndexOf(" ")+1),g=()=>mt(m,e?.key);if(!i)return l`<button data-color=${d} onClick=${g} ...${J(t,[m])}>${$(`suit/${d}`)}${a(`color.${d}`)}</button>`;let S="ABCDEFGHIJ".indexOf(d),[{name:D},U]=[r[S],n.counts[S]];return l`<button aria-label="${D}: ${a("play.cards",{count:U})}" onClick=${g} ...${J(t,[m])}>
        <span class="face">${k(r[S])}<b class="count">${U}</b></span>${C(r[S])}</button>`};return l`<${Kt} key=${e?.key??"opening"} title=${a(i?"pick.swap":"pick.color")}
      onClose=${e&&(()=>y({picking:null}))}>
      <div class=${i?"targets":"colors"}>${c.map(p)}</div><//>`}if(!o)return null;let u=a("play.reveal",{name:r[o.seat]?.name});return l`<${Kt} key="reveal" title=${u} onClose=${bn} says=${o.verdict.n}
    look=${o.hand.length>6?"look many":"look"}>
    <p class="verdict">${xn(t,o.verdict)}</p>
    <div class="revealed" tabindex="0">${o.hand.map(i=>l`<span>${$(`card/${i}`,P(i))}</span>`)}</div><//>`}function dt(t){let n=_(t)&&t.paused==="restarted",e=()=>y({sheet:"new_match"});return l`<button class="primary" onClick=${()=>f("resume")}>${a("paused.resume")}</button>
    ${n&&l`<button class="quiet" aria-haspopup="dialog" onClick=${e}>${a("sheet.new_match")}</button>`}`}function Kt({title:t,onClose:n,says:e,look:o="",children:s}){let r=q(null);return H(()=>{h.sheet||r.current?.focus({preventScroll:!0})},[]),H(()=>{let c=u=>u.key==="Escape"&&!h.sheet&&n?.();return addEventListener("keydown",c,!0),()=>removeEventListener("keydown",c,!0)}),l`<div class="over ${o}" onClick=${c=>c.target===c.currentTarget&&n?.()}>
    <${ot} omit=${e} />
    <section class="panel" role="dialog" aria-labelledby="panel" tabindex="-1" ref=${r}>
      <div class="heading">
        <h2 id="panel">${t}</h2>
        ${n&&l`<button class="round" aria-label=${a("close")} onClick=${n}>${b("close")}</button>`}
      </div>
      ${s}
    </section>
  </div>`}var Xt=t=>t&&l`<em class="mark">${a("rule.changed")}</em>`;function R(t,n,e,{changed:o,about:s=a(`${t}.about`)}={}){return l`<label class="row setting ${o?"changed":""}">
    <span class="grow"><b id=${t}>${a(t)}</b> ${Xt(o)} <small id="${t}.about">${s}</small></span>
    <input type="checkbox" role="switch" checked=${n} aria-labelledby=${t} aria-describedby="${t}.about"
      onChange=${r=>e(r.currentTarget.checked)} />
  </label>`}function rt(t,n,e,o,s,{changed:r,about:c}={}){return l`<div class="row setting choice ${r?"changed":""}">
    <span class="grow"><label for=${t}>${a(t)}</label> ${Xt(r)}</span>
    <select id=${t} value=${n} aria-describedby=${c&&`${t}.about`}
      onChange=${u=>s(e[u.currentTarget.selectedIndex])}>
      ${e.map(u=>l`<option value=${u}>${o(u)}</option>`)}</select>
    ${c&&l`<small id="${t}.about">${c}</small>`}
  </div>`}function At(t,n,{changed:e,about:o}){return l`<div class="row setting choice ${e?"changed":""}">
    <span class="grow"><b>${t}</b> ${Xt(e)}</span> <span class="value">${n}</span> <small>${o}</small></div>`}var Nn=0;addEventListener("click",({clientX:t})=>Nn=t,!0);function ft({onCancel:t,children:n}){let[e]=B(Nn<innerWidth/2),o=l`<button onClick=${t}>${a("cancel")}</button>`;return l`<div class="confirmation">${e&&o}<div>${n}</div>${!e&&o}</div>`}var Qt=t=>a(t?"rule.timer.seconds":"rule.timer.none",{count:t});function $t(t,{target:n,minutes:e}){if(!e)return a(n?"rule.target.points":"rule.target.none",{count:n});let o=W(t,n)?` ${a("length.or_points",{count:n})}`:"";return a("length.minutes",{count:e})+o}var Gn=(t,n)=>t.rules[n],Fn=({room:t,choices:n})=>Object.values(n.groups).flat().filter(e=>Gn(t,e)!==n.usual[e]),Zt=t=>a(`preset.${t.preset??"custom"}`);function Wn(t){let[n,{timer:e}]=[Fn(t).length,t.room];return[n&&a("rules.changed",{count:n}),e&&Qt(e)].filter(Boolean).join(" · ")}function Dn({view:t}){let{room:n,choices:e}=t,o=_(t)&&t.phase==="lobby",s=Fn(t),r=([u,i])=>l`<h3>${a(`group.${u}`)}</h3>
    <div class="list">${i.map(p=>Hn(t,p,o))}${u==="turn"&&jn(t,o)}
      ${u==="winning"&&o&&Ne(t)}</div>`,c=l`<div class="in-force">${$(`preset/${n.preset??"standard"}`)}
      <div><h3>${Zt(n)}</h3><p>${a("rules.basics")}</p></div></div>
    <div class="list">${Re(t)}${s.map(u=>Hn(t,u,!1))}${n.timer>0&&jn(t,!1)}</div>`;return l`${o?Pe(t):c}
    <details class="single-rules">
      <summary class="row setting">${b("rules")}<span class="grow"><b>${a("rules.single")}</b> <small>
        ${s.length?a("rules.changed",{count:s.length}):a("rules.unchanged")}</small></span></summary>
      ${Object.entries(e.groups).map(r)}
    </details>`}function Pe({room:t,choices:n}){let e=t.target_chosen?{target:t.rules.target}:void 0,o=s=>l`<label class="preset">
    <input type="radio" name="preset" checked=${s===t.preset}
      onClick=${()=>f("set_rules",{preset:s,options:e})} />
    <span>${$(`preset/${s}`)}
      <span><b>${a(`preset.${s}`)}</b> <small>${a(`preset.${s}.about`)}</small></span></span>
  </label>`;return l`<div class="presets pictured" role="radiogroup" aria-label=${a("rules.presets")}>${n.presets.map(o)}</div>`}function Hn({room:t,choices:n},e,o){let[s,r]=[`rule.${e}`,Gn(t,e)],u={about:a(typeof r=="string"?`${s}.${r}.about`:`${s}.about`),changed:r!==n.usual[e]},i=m=>f("set_rules",{options:{[e]:m}}),p=m=>typeof m=="number"?String(m):a(m===!0?"rule.on":m?`${s}.${m}`:"rule.off");return o?typeof r=="boolean"?R(s,r,i,u):rt(s,r,n.options[e],p,i,u):At(a(s),p(r),u)}function Re(t){let{target:n}=t.room.rules,e=t.table?.seconds_left===null?0:t.room.minutes;return At(a("length.title"),$t(t,{target:n,minutes:e}),{about:tn(t,e>0)})}function tn(t,n){let{scoring:e,target:o}=t.room.rules;return[W(t)&&a(`results.${e}`,{target:o}),n&&a("results.timed")].filter(Boolean).join(" ")}function Ne(t){let{room:n,choices:e}=t,o=[...new Set([...e.targets,n.rules.target])].sort((r,c)=>r-c),s=r=>$t(t,{target:r,minutes:r===e.max_target?n.minutes:0});return rt("length.score",n.rules.target,o,s,r=>f("set_rules",{options:{target:r}}))}function jn({room:t,choices:n},e){let o={about:a("rule.timer.about"),changed:t.timer>0};if(!e)return At(a("rule.timer"),Qt(t.timer),o);let s=[...new Set([...n.timers,t.timer])].sort((r,c)=>r-c);return rt("rule.timer",t.timer,s,Qt,r=>f("set_rules",{timer:r}),o)}var ht=({team:t})=>t!==null&&a("player.team",{number:t+1});function wt({view:t,children:n}){let{room:e,me:o,table:s}=t,r=({id:i,name:p,bot:m})=>{let d=()=>A(t,i)?tt(i):f("remove",{player:i}),g=i===h.removing;return l`${g&&l`<button class="danger" onClick=${d}>${a("player.sure")}</button>`}
      <button class="round" aria-label=${g?a("cancel"):a("player.remove",{name:p})}
        onClick=${m?d:()=>y({removing:g?null:i})}>${b("close")}</button>`},c=(i,p)=>l`<li key=${i.id} class="row ${A(t,i.id)?"me":""}">
    ${k(i)}
    <span class="grow"><b>${C(i)}</b> <small>${je(t,i)}</small></span>
    ${s&&p<s.scores.length&&l`<span class="score">${s.scores[p]}</span>`}
    ${(A(t,i.id)?o.shared:_(t)&&!i.leaving&&(i.bot||!e.newcomer_host))&&r(i)}
  </li>`,u=i=>f("close_room",{closed:i});return l`<div class="players">
    <ul class="list" aria-label=${a("sheet.players")}>${qt(t).map(c)}</ul>
    ${n}
    ${_(t)&&R("lobby.close",e.closed,u)}
  </div>`}function It(t){return l`<div class="levels">${t.choices.levels.map(He)}</div>`}function Et(t){if(!_(t)||!qt(t).some(({bot:e,covered:o})=>e||o))return null;let n=e=>a(`pace.${e}`);return rt("pace.title",t.room.pace,t.choices.paces,n,e=>f("set_pace",{pace:e}))}function He(t){let n=a(`level.${t}`);return l`<button aria-label=${a("lobby.add_bot",{level:n})} onClick=${()=>f("add_bot",{level:t})}>
    <span>+${$("avatar/bot")}</span>${n}</button>`}function je(t,n){let{room:e,me:o}=t;return[A(t,n.id)&&a(o.shared?"player.here":"player.you"),n.id===e.host&&a("player.host"),n.bot&&a("player.bot",{level:a(`level.${n.bot}`)}),ht(n),n.away&&a(n.covered?"player.covered":"player.away"),n.leaving&&a("player.leaving"),e.waiting.includes(n)&&!n.away&&a("player.waiting")].filter(Boolean).join(" · ")}var Un=1200;function nn({room:t},{scores:n,outcome:e}){let o=t.rules.scoring==="lowest_wins"?1:-1,s=c=>e?.points[c]??0,r=c=>Number(t.players[c].leaving&&!e?.match_winners.includes(c));return[...t.players.keys()].sort((c,u)=>r(c)-r(u)||o*(n[c]-n[u])||s(c)-s(u))}function Pt({view:t,table:n,outcome:e}){let{players:o,rules:s}=t.room,{scores:r}=n,c=nn(t,n),u=Math.max(W(t)?s.target:0,...r,1),i=m=>!e&&!o[m].leaving&&r.some(Boolean)&&r[m]===r[c[0]],p=(m,d)=>l`<li class="row ${_t(t,m)?"me":""}"
    style=${{"--delay":`${e?.team.includes(m)?Un:Un*d/c.length}ms`}}>
    ${k(o[m])}
    <span class="grow">
      <b>${C(o[m])}</b> <small>${ht(o[m])}</small>
      <span class="bar"><i style=${{width:`${100*r[m]/u}%`}} /></span>
    </span>
    ${i(m)&&b("crown")}
    ${e&&e.gains[m]>0&&l`<span class="gain">+${e.gains[m]}</span>`}
    <span class="score">${r[m]}</span>
    ${e&&(m===e.winner?Ge(n.top):Fe(e,m))}
  </li>`;return l`<ol class="list standings" aria-label=${a("results.scores")}>${c.map(p)}</ol>`}var Ge=t=>l`<span class="left-over last"><small>${a("results.last_card")}</small> ${$(`card/${t}`,P(t))}</span>`;function Fe({hands:t,points:n,team:e},o){let s=e.includes(o)?a("results.not_counted"):`= ${n[o]}`;return l`<span class="left-over">
    ${t[o].map(r=>l`<span>${$(`card/${r}`,P(r))}</span>`)}<small>${s}</small></span>`}var en=({match_winners:t,team:n})=>t.length>0?t:n;function gt(t){let n=t.table?.outcome;return!!n&&en(n).some(e=>_t(t,e))}function on(t,n){let{players:e,rules:o}=t.room,[s,r]=[t.phase==="match_over",en(n)],c=new Set(r.map(m=>e[m].team??m)).size===1,u=r.map(m=>e[m]).filter(m=>!F(t,m)),i=u.length<r.length;if(c&&i)return o.partners?a(s?"results.our_match":"results.our_round"):a(s?"results.my_match":"results.my_round");let p=new Intl.ListFormat(vt).format(u.map(m=>m.name));return i?a("results.tied_match",{name:p}):a(s?"results.match":o.partners?"results.team":"event.out",{name:p,count:r.length})}function qn({view:t,table:n,outcome:e}){let{players:o}=t.room,[s,r]=[t.phase==="match_over",en(e)],c=l`<div class="winners">${r.map(u=>k(o[u],!0))}</div>`;return l`<main class="page ${s?"match-over":""} ${gt(t)?"won":""}" tabindex="-1">
    ${gt(t)&&Ue(s?72:24)}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        ${s?De(t,n,r):c}
        <div role="status"><h2>${on(t,e)}</h2></div>
        ${!s&&l`<p>${tn(t,n.seconds_left!==null)}</p>`}
        ${t.room.waiting.map(({id:u})=>A(t,u)&&l`<p>${nt(t,u)}</p>`)}
      </div>
      <div>
        <${Pt} view=${t} table=${n} outcome=${e} />
        ${s&&qe(t,e)}
      </div>
    </div>
    <footer><${We} view=${t} /></footer>
  </main>`}function We({view:t}){if(t.room.kiosk)return l`<p class="waiting">${a("results.soon")}</p>`;if(t.paused)return l`<p class="small">${et(t)}</p>${dt(t)}`;let n=(e,o="primary")=>l`<button key=${e} class=${o} onClick=${()=>f(e)}>${a(`results.${e}`)}</button>`;if(t.phase==="round_over"){let e=l`<button key="finish" aria-haspopup="dialog" onClick=${()=>y({sheet:"end"})}>${a("finish.button")}</button>`;return l`${_(t)&&e}${n("next_round")}`}return l`${_(t)&&n("end_match","")}${n("rematch")}`}function De(t,n,e){let o=nn(t,n).filter(i=>!e.includes(i)),s=i=>t.room.players[i].team??i,r=[...new Set(o.map(s))].slice(0,2),c=[e,...r.map(i=>o.filter(p=>s(p)===i))],u=(i,p)=>{let m=i.map(g=>t.room.players[g]),d=g=>C(F(t,g)?{name:a("player.you")}:g);return l`<div class="step place-${p+1}" style=${{"--sharing":`${Math.min(3,i.length)}`}}>
      <div class="faces">${m.map(g=>k(g,p===0))}</div>
      <div class="block">${p===0?$("trophy"):l`<b>${p+1}</b>`}${m.length<=2&&m.map(d)}</div>
    </div>`};return l`<div class="podium" aria-hidden="true">${c.map(u)}</div>`}function Ue(t){let n=Object.values(St),e=o=>l`<i style=${{left:`${o*37%100}%`,animationDelay:`${o*173%900}ms`}}>
      ${$(`suit/${n[o%4]}`)}</i>`;return l`<div key=${t} class="confetti">${[...Array(t).keys()].map(e)}</div>`}function qe(t,{awards:n}){let{room:e}=t,o=r=>F(t,r)?a("player.you"):r.name,s=({deed:r,seat:c,count:u})=>l`<li class="row">
    ${k(e.players[c])}
    <span class="grow"><b>${a(`award.${r}`)}</b>
      <small>${a("shared.to",{name:o(e.players[c]),text:a(`award.${r}.about`,{count:u})})}</small></span>
  </li>`;return l`<div class="honors">
    ${n.length>0&&l`<h3>${a("results.awards")}</h3><ul class="list awards">${n.map(s)}</ul>`}
    ${e.tally.length>0&&l`<h3>${a("tally.title")}</h3>${Vn(e)}`}
  </div>`}function Vn(t){let n=e=>l`<li class="row">
    <span class="avatar">${$(`avatar/${e.avatar}`)}</span>
    <b class="grow">${C(e)}</b><span class="score">${e.wins}</span></li>`;return l`<ol class="list" aria-label=${a("tally.title")}>${t.tally.map(n)}</ol>`}function Yn({view:t}){let[n,e]=j("clearing",!1),o=()=>{M(),f("clear_tally")},s=l`<p>${a("tally.clear.ask")}</p>
    <${ft} onCancel=${()=>e(!1)}>
      <button class="danger" onClick=${o}>${a("tally.clear")}</button><//>`;return l`${Vn(t.room)}
    ${_(t)&&(n?s:l`<button key="ask" onClick=${()=>e(!0)}>${a("tally.clear")}</button>`)}`}var Ve={turn:[[784,0],[1175,.14]],round_over:[[523,0],[659,.11],[784,.22],[1047,.33]],match_over:[[523,0],[659,.12],[784,.24],[1047,.36],[784,.6],[1047,.72],[1319,.96],[1568,.96]]},Ye=[[1,.16,.9],[2,.04,.4],[4,.015,.12]],yt,zn,Rt;function Jn(){let t=I(),n=Ct(t)?.id,e=t?.phase!==Rt&&(Rt==="playing"||Rt==="round_over");!t||t.paused||t.me.shared?.handing_over||!it()?Kn():n!==void 0&&n!==zn?Nt("turn"):e&&gt(t)&&Nt(t.phase==="match_over"?"match_over":"round_over"),t&&e&&gt(t)&&ut([60,60,60,60,260]),[zn,Rt]=[n,t?.phase]}function Kn(){yt?.disconnect(),yt=void 0}function Nt(t){if(Kn(),E?.state==="running"){yt=E.createGain(),yt.connect(E.destination);for(let[n,e]of Ve[t]){let o=E.currentTime+e;for(let[s,r,c]of Ye){let[u,i]=[E.createOscillator(),E.createGain()];u.frequency.value=n*s,i.gain.setValueAtTime(0,o),i.gain.linearRampToValueAtTime(r,o+.008),i.gain.exponentialRampToValueAtTime(1e-4,o+c),u.connect(i).connect(yt),u.start(o),u.stop(o+c)}}}}var K,sn;function Qn({target:t}){let n=t instanceof Element&&t.closest("button, input, select");n&&(K=n.getBoundingClientRect(),sn=void 0)}var Xn=(t,n,e)=>Math.max(t,Math.min(n,e));function Zn(){let t=document.querySelector(".notice p");if(!(t instanceof HTMLElement)||!K||t===sn)return;sn=t;let n=document.querySelector(".seats")?.getBoundingClientRect()??new DOMRect,e=n.right<=K.left,[o,s]=e?[n.right+10,0]:[10,n.bottom],{clientWidth:r}=document.documentElement;t.className="pointing",t.style.maxWidth=`${Math.min(300,r-o-10)}px`;let{offsetWidth:c,offsetHeight:u}=t,i=K.x+K.width/2,p=Xn(o,i-c/2,r-10-c),m=K.top-10-u;t.classList.toggle("below",m<s),t.style.left=`${p}px`,t.style.top=`${m<s?K.bottom+10:m}px`,t.style.setProperty("--tail",`${Xn(22,i-p,c-22)}px`)}var[ze,Je]=[14,26];function te({view:t,table:n}){let{id:e,hand:o,shared:s}=t.me,r=s&&o&&a("shared.whose",{name:x(t,e)?.name}),c=Xe(t,n);return l`<div class="turn">
    <p id="turn" role="status" class=${c.length<=ze?"short":c.length>Je?"long":""}>${r&&l`<small>${r}</small>`}${c}</p>
    ${n.time_left!==null&&!t.paused&&l`<${rn} />`}
    ${s&&Ke(t,s)}
  </div>`}function Ke(t,n){let e=G(t),o=e[(e.findIndex(({id:c})=>c===t.me.id)+1)%e.length],s=O(t)?void 0:Ct(t),r=n.cover&&s||o;return l`<button key=${r.id} class="switch ${s?"due":""}" aria-label=${a("shared.switch",{name:r.name})}
    onClick=${()=>f("pass_phone",{player:r.id})}>${b("swap")}${k(r)}</button>`}function Xe(t,n){let{held:e,drawn:o,moves:s=[]}=t.me;if(t.paused)return a("turn.paused");if(st(t))return a("turn.call");let r=t.room.players[n.exposed??-1];if(e)return r?a("turn.held",{name:r.name}):a("lock.settling");if(!O(t))return z(t)?a("turn.jump"):a("turn.other",{name:t.room.players[n.turn??0].name});if(n.penalty){let c=s.includes("challenge")?"turn.challenge":z(t)?"turn.stack":"turn.take";return a(c,{count:n.penalty})}return n.run?a("turn.run",{number:n.top[1]}):o?a(s.includes("pass")?"turn.drawn":"turn.forced"):a(z(t)||!s.includes("draw")?"turn.mine":"turn.draw")}function rn(){let[,t]=B(0);N(()=>{let e=setInterval(()=>t(performance.now()),250);return()=>clearInterval(e)},[]);let n=Math.max(0,Math.ceil((h.deadline-performance.now())/1e3));return l`<b role="timer" class=${n<=5?"urgent":""} aria-label=${a("rule.timer.seconds",{count:n})}>${n}</b>`}function ne({view:t,table:n}){let e=x(t,t.me.id);if(!e)return null;let o=G(t).filter(c=>c!==e),s=c=>Bt(c,()=>f("pass_phone",{player:c.id})),r=O(t)?"shared.others_away":"shared.meanwhile";return l`<div class="cover">
    <${ot} />
    <div class="handing" role="status">
      <h2>${a("turn.other",{name:t.room.players[n.turn??0].name})}</h2>
      <p>${t.paused?et(t):a(r,{name:e.name})}</p>
    </div>
    ${n.time_left!==null&&!t.paused&&l`<div class="turn"><${rn} /></div>`}
    ${t.paused&&l`<div class="buttons">${dt(t)}</div>`}
    <button key=${e.id} class="show" data-wary onClick=${()=>f("show_cards")}>
      <span class="portrait">${k(e)}</span>
      <span class="words">${b("look")}<span>${a("shared.show",{name:e.name})}</span></span>
    </button>
    <div class="claims">${o.map(s)}</div>
  </div>`}var ee=t=>t.startsWith("catch");function oe(t,n,e,o){return l`<button key="${n} ${t.me.id}" class=${e} disabled=${!pt(t).includes(n)} ...${J(t,[n])}
    onClick=${s=>En(n,s)}>${o}</button>`}function an(t,n){let e=O(t)&&n.penalty>0&&l`<b class="penalty" aria-hidden="true">+${n.penalty}</b>`,o=l`<span class="deck">${$("card/back")}${e}</span><span class="word">${a("play.draw")}</span>`;return oe(t,"draw","draw",o)}function se({view:t,table:n,drawing:e}){let{id:o,seat:s=-1,shared:r}=t.me,c=x(t,o),u=[...(t.me.moves??[]).filter(p=>p==="pass"||p==="challenge").map(p=>oe(t,p,`primary ${p}`,a(`play.${p}`))),...Qe(t,n)],i=c&&l`<div class="self">${O(t)&&$("car")}${k(c)}<span class="grow"><b>${C(c)}</b>
    <small>${s>=0&&a("rule.target.points",{count:n.scores[s]})}</small></span></div>`;return l`<div class="dock">
    ${e?l`<i key="gap" class="draw" />`:!r?.handing_over&&an(t,n)}
    <div key="extras" class="extras">${u.length>0?u:!r?.handing_over&&i}</div>
    ${Ze(t,n)}
  </div>`}function Qe(t,n){let{id:e,moves:o=[],shared:s}=t.me,r=o.some(ee)?[{id:e,calls:o}]:s?.players??[],c=t.room.players[n.exposed??0];return r.flatMap(({id:u,calls:i})=>{let[p,m]=[i.find(ee),x(t,u)];if(!p||!m)return[];let d=a("play.catch",{name:c.name}),g=o.includes(p);return l`<button key="${p} ${u}" class="danger catch" onClick=${()=>Yt(p,u)}
      aria-label=${g?d:Mt(t,u,d)}>
      ${g?l`${a("play.catch.short")}${C(c)}`:l`${k(m)}<small>${a("play.catch.short")}</small>`}
    </button>`})}function Ze(t,n){let{me:e,room:o}=t,s=e.shared?.players.find(({calls:d})=>d.includes("uno")),r=x(t,s?.id??h.caller??e.id),c=r?o.players.indexOf(r):-1,u=r?.id===e.id,i=s||u&&e.moves?.includes("uno"),p=s||n.exposed===c||u&&e.held?"urgent":"",m=e.shared&&r&&(i||n.called.includes(c));return l`<button key="uno ${r?.id}" class="uno ${n.called.includes(c)?"called":p}"
    aria-label=${a("play.uno")} aria-describedby=${m?"caller":void 0} disabled=${!i}
    onClick=${()=>Yt("uno",r?.id)}>${a("play.uno")}${m&&l`<span id="caller">${C(r)}</span>`}</button>`}var[to,no,eo,oo]=[50,56,84,124],X=1.5,[so,re]=[.8,1.22];function ro(t,n,e){for(let o=oo;o>=no;o-=2){let s=ae(t,n,o,so*o);if(X*o+8+(s-1)*(re*o+12/2)<=e)return{size:o,rows:s}}}function ao(t,n,e){let o=c=>ae(t,n,c,44),s=c=>X*c+Math.max(8,(o(c)-1)*Math.max(44,.66*c)),r=eo;for(;r>to&&s(r)>e;)r-=2;return{size:r,rows:o(r)}}var ae=(t,n,e,o)=>Math.ceil(t/Math.max(1,Math.floor((n-e)/o)+1));function le(t,n,e){let o=n-20,s=e-12-10,r=ro(t,o-10,s),{size:c,rows:u}=r??ao(t,o,s),i=Math.ceil(t/u),p=Math.max(44,Math.min(1.04*c,(o-(r?10:0)-c)/Math.max(1,i-1))),m=Math.max(44,Math.min(X*c,(s-X*c)/Math.max(1,u-1))),d=16+Math.max(0,(s-X*c-(u-1)*m)/2),g=u===1?12:Math.min(12,m-(r?re*c:44)),S=v=>d+Math.floor(v/i)*m,D=v=>{let[w,xt]=[Math.floor(v/i),v%i],at=Math.min(i,t-w*i),Tt=xt-(at-1)/2,lt=r||u===1?Tt/Math.max(2.5,at/2):0,Oe=(n-c)/2+Tt*p;return{transform:`translate(${Math.round(Oe)}px, ${Math.round(S(v))}px)`,width:Math.ceil(xt===at-1?c:Math.min(c,p)),height:Math.ceil(w===u-1?X*c:m-g),"--fan":`translateY(${lt*lt*8-4}px) rotate(${lt*5}deg)`}},U=Math.floor(S(t-1)+X*c),T={"--size":`${c}px`,"--lift":`${-g}px`,"--depth":`${U}px`};return{place:D,topOf:S,style:T,scrolls:U>e}}var lo=12,co=40,io=300,Ht=null,Q=null;function ce(){let t=I();return JSON.stringify([t?.turn,t?.paused,t?.me.hand,h.sheet])}function ie(t,n){n===0&&!t.hasAttribute("data-dragged")||(t.querySelector("img")?.style.setProperty("--drag",`${-n}px`),t.toggleAttribute("data-dragged",n>0))}function ue(t,n){let e=({isPrimary:s,currentTarget:r})=>s&&Ht?.card===r?Ht:null,o=s=>{e(s)&&(Ht=null),ie(s.currentTarget,0)};return{onPointerDown({isPrimary:s,button:r,currentTarget:c,pointerId:u,clientX:i,clientY:p,timeStamp:m}){Q=null,!(n||!s||r!==0)&&(Ht={card:c,x:i,y:p,at:m,moment:ce()},c.setPointerCapture(u))},onPointerMove(s){let r=e(s);r&&(Math.hypot(s.clientX-r.x,s.clientY-r.y)>lo&&(Q=r.card),Q&&ie(s.currentTarget,Math.max(0,r.y-s.clientY)))},onPointerUp(s){let r=e(s);if(o(s),!r||r.moment!==ce())return;let c=r.y-s.clientY>=Math.max(co,Math.abs(s.clientX-r.x)),u=s.pointerType==="touch"&&!Q&&s.timeStamp-r.at<io;!c&&!u||(Q=r.card,t(s))},onTouchEnd(s){Q===s.currentTarget&&s.cancelable&&s.preventDefault()},onPointerCancel:o,onClick(s){(s.detail===0||Q!==s.currentTarget)&&t(s)}}}function pe({view:t,cards:n}){let e=q(null),[[o,s],r]=B([0,0]);H(()=>{let T=e.current,v=()=>r([T.clientWidth,T.clientHeight]),w=new ResizeObserver(v);return w.observe(T),v(),()=>w.disconnect()},[]);let[,c]=B(h.sent),u=T=>c(Object.assign(h,T).sent),{place:i,topOf:p,style:m,scrolls:d}=le(n.length,o,s),g=go(t),S=[...n.keys()].filter(T=>Y(t.me.moves??[],n[T]).length>0);H(()=>{e.current&&S.length>0&&fo(e.current,S.map(p))},[`${S} of ${n}`,o,s]);let D=t.table?.exposed===null&&n.length!==2?"leaving thrown":"leaving",U=(T,v)=>{let w=`${T}.${v-n.indexOf(T)}`,xt=S.includes(v),at=v===n.indexOf(T),Tt=h.sent?.key===w?D:h.picking?.key===w?"picked":xt?"fits":"";return l`<button key=${w} class=${Tt} style=${i(v)} aria-label=${P(T)}
      ...${g.includes(v)?{"data-new":"","aria-describedby":"new"}:{}}
      ...${J(t,at&&!h.picking?Y(pt(t),T):[])}
      aria-disabled=${Y(pt(t),T).length?void 0:"true"}
      ...${ue(lt=>Pn(t,{card:T,key:w},lt,u),d)}>${$(`card/${T}`)}</button>`};return l`<div class="hand ${d?"scrolls":""}" role="group" aria-label=${a("play.hand")}
    aria-describedby="turn" tabindex="-1" ref=${e} style=${m} onKeyDown=${$o}>${o>0&&n.map(U)}</div>`}function fo(t,n){let e=Math.max(...n)+44+10-t.clientHeight;t.scrollTop=Math.min(Math.max(t.scrollTop,e),Math.min(...n)-12)}function $o(t){let n=[...t.currentTarget.querySelectorAll("button")],e=n.findIndex(s=>s.matches(":focus")),o={ArrowLeft:e-1,ArrowRight:e+1,Home:0,End:n.length-1}[t.key];o!==void 0&&n[o]?.focus()}function me(t,n){let e=[...t];for(let o of n)e.includes(o)&&e.splice(e.indexOf(o),1);return e}function ho(t,n,{me:e,events:o}){let[s,r]=[t.me.hand??[],e.hand??[]],c=o.filter(({seat:m})=>m===e.seat),u=(...m)=>c.some(({kind:d})=>m.includes(d));if(!u("draw","penalty"))return String(r)===String(s)?n:[];let i=c.flatMap(({kind:m,card:d})=>m==="play"&&d?d:[]),p=me(r,me(s,i));return o.some(({kind:m})=>m==="deal")?[]:u("play","draw")?p:[...n,...p]}function go(t){let n=q({view:t,cards:[]}),{view:e,cards:o}=n.current;t!==e&&(n.current={view:t,cards:ho(e,o,t)});let{hand:s=[],drawn:r}=t.me,c=n.current.cards.length===0&&r?[r]:n.current.cards,u=i=>s.lastIndexOf(s[i])-i<c.filter(p=>p===s[i]).length;return[...s.keys()].filter(u)}function de({view:t,table:n}){let{players:e}=t.room,o=t.me.seat??-1,s=e.map((u,i)=>(o+1+i)%e.length).filter(u=>u!==o),r=u=>{let i=e[u],p=n.counts[u],m=n.called.includes(u),d=i.team!==null&&i.team===e[o]?.team,g=[a("play.cards",{count:p}),m&&a("play.called"),d?a("player.partner"):ht(i),i.away&&a("player.away")];return l`<li key=${i.id} id="seat-${u}"  aria-current=${u===n.turn}>
      <span class="face" aria-hidden="true">
        ${s.length<=3&&bo(p)}${k(i)}
        <b key=${p} class="count ${p===1?"last":""}">${p}</b>
        ${m?l`<b class="flag called">UNO</b>`:d&&l`<b class="flag">♥</b>`}
      </span>
      ${C(i)}<span class="unseen">: ${g.filter(Boolean).join(", ")}</span>
    </li>`},c=s.length>5?"many":s.length<=3?"few":"";return l`<div class="seats ${c}">
    ${c==="few"&&yo(s,n)}
    <ul aria-label=${a("sheet.players")}>${s.map(r)}</ul>
  </div>`}function yo(t,{turn:n,direction:e}){let o=t.indexOf(n??-1),r={"--along":`${100*(o<0?.5-.6*e:(o+.5)/t.length)}%`,"--heading":`${e}`};return l`<div class="road"><span class=${o<0?"gone":""} style=${r}>${$("car")}</span></div>`}function bo(t){let n=Math.min(t,9),e=o=>l`<i style=${{transform:`rotate(${(o-(n-1)/2)*15}deg)`}}>${$("card/back")}</i>`;return l`<span class="backs">${[...Array(n).keys()].map(e)}</span>`}function fe({view:t,table:n,drawing:e,withMessages:o}){let s=q(null),r=t.events.filter(c=>c.kind==="play").pop();return H(()=>{let c=s.current?.querySelector("img"),u=document.getElementById(`seat-${r?.seat}`)??document.querySelector(".hand");if(!r||!c||!u)return;let[i,p]=[u.getBoundingClientRect(),c.getBoundingClientRect()],m=i.x+i.width/2-p.x-p.width/2,d=r.seat===t.me.seat?1:.3;zt(c,{transform:[`translate(${m}px, ${i.y-p.y}px) scale(${d}) rotate(-20deg)`,"none"]})},[r?.n]),l`<div class="stage ${e?"drawing":""}">
    <div class="facts">
      <p class="fact color">${n.color?$(`suit/${n.color}`):l`<b>?</b>`}
        <span>${a(n.color?`color.${n.color}`:"play.no_color")}</span></p>
      <div class="pile" ref=${s}>
        ${$(`card/${n.top}`,a("play.top",{card:P(n.top)}))}
        ${n.penalty>0&&!e&&l`<b key=${n.penalty} class="penalty">+${n.penalty}</b>`}
      </div>
      ${e&&an(t,n)}
      ${ko(t,n)}
    </div>
    ${o&&l`<${ot} />`}
    <div class="news" role="log">${h.news.map(c=>xo(t,c))}</div>
  </div>`}function ko(t,{turn:n,direction:e}){let{players:o}=t.room,s=o[((n??0)+e+o.length)%o.length];return l`<p key="next" class="fact next">${$(Tn(s))}
    <span><small>${a("play.next")}</small> ${F(t,s)?a("player.you"):C(s)}</span></p>`}function xo(t,n){let e=({kind:s,seat:r})=>s==="penalty"&&r===t.me.seat&&t.me.messages,o=n.map(s=>!e(s)&&l`<span>${_o(t,s)} </span>`);return l`<p key=${n[0].n}>${o}</p>`}var To=["reverse","rotate","reshuffle","hand_over","take_back"];function _o(t,{kind:n,seat:e=-1,target:o=-1,player:s,card:r,color:c,cards:u}){let{players:i}=t.room,p=i[e]??x(t,s),m=n==="play"&&r?.[0]==="W"?"play_wild":n==="jump_in"?"jump_with":n,g=F(t,p)&&!To.includes(n)?`you.${m}`:F(t,i[o])?`to_you.${m}`:`event.${m}`;return a(g,{name:p?.name,target:i[o]?.name,card:r&&P(r),color:c&&a(`color.${c}`),count:u})}var Co=2500;function $e({view:t,table:n}){let{hand:e,shared:o,moves:s=[]}=t.me,r=!!o?.looking&&!t.me.held&&!t.paused&&!h.reveal;N(()=>{let m=r?setTimeout(()=>f("pass_phone"),Co):void 0;return()=>clearTimeout(m)},[r,t.me.id,e?.length]);let c=e?.length??0,u=!o?.handing_over&&Rn(t,n),i=!!e&&s.includes("draw")&&!z(t)&&!u,p=[c>18?"huge":c>8&&"large",kn()&&"told",(t.me.messages?.length??0)>2&&"much",e&&(O(t)?"mine":z(t)&&"jump"),e&&st(t)&&"calling",o&&"shared"];return l`<main class="play ${p.filter(Boolean).join(" ")}" tabindex="-1">
    <${o?.handing_over?ne:So} view=${t} table=${n} question=${u} drawing=${i} />
    <${se} view=${t} table=${n} drawing=${i} />
    <span id="hint" hidden>${a("aid.hint")}</span>
    <span id="new" hidden>${a("play.new")}</span>
  </main>`}function So({view:t,table:n,question:e,drawing:o}){let{id:s,hand:r}=t.me;return l`<div class="fair" /><div class="tray" />
    <${de} view=${t} table=${n} />
    <${fe} view=${t} table=${n} drawing=${o} withMessages=${!e} />
    <${te} view=${t} table=${n} />
    ${e}
    ${r?l`<${pe} key=${s} view=${t} cards=${r} />`:l`<${vo} view=${t} table=${n} />`}`}function vo({view:t,table:n}){let e=(u,i)=>{if(!t.me.free_seats?.includes(u.id))return null;let p=a("watch.take",{name:u.name});return l`<button key=${u.id} class="row" aria-label=${p} aria-describedby="offer-${i}"
      onClick=${()=>f("take_seat",{player:u.id})}>
      ${k(u)}<span class="grow"><b>${p}</b> <small id="offer-${i}">
        ${a("play.cards",{count:n.counts[i]})} · ${a("rule.target.points",{count:n.scores[i]})}
      </small></span></button>`},o=x(t,t.me.id)?.name.replace(/ \d+$/,"")??"",s=t.room.players.some(({id:u,bot:i,away:p})=>!i&&!p&&!A(t,u)),r=(t.room.controls||s)&&Cn(t,o),c=async u=>(await tt(t.me.id??-1)).ok&&Ot(u,!!t.me.shared);return l`<div class="watching scroll"><p>${nt(t)}</p>
    ${r&&Bt(r,()=>c(r))}${t.room.players.map(e)}</div>`}function jt(){return l`<button class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:"add_player"})}>
    ${b("add")}${a("sheet.add_player")}</button>`}var Gt=({cover:t})=>R("shared.cover",t,n=>f("set_cover",{cover:n}));function he({view:t}){let{fields:n,submit:e,button:o,refused:s}=Mn(t,M);return l`<form class="rename" onSubmit=${e}>${n}${Lt(s)}${o}</form>`}function Ft(t){return({view:n})=>{let[e,o]=j("who",n.me.id),s=c=>l`<label class="preset">
      <input type="radio" name="who" checked=${c.id===e} onClick=${()=>o(c.id)} />
      <span>${k(c)}<b>${C(c)}</b></span></label>`,r=l`<div class="presets who" role="radiogroup" aria-label=${a("shared.who")}>${G(n).map(s)}</div>`;return l`${n.me.shared&&r}<${t} key=${e} view=${n} player=${x(n,e)} />`}}function ln(){let n=(window.speechSynthesis?.getVoices()??[]).filter(({lang:e,localService:o})=>o&&e.split(/[-_]/)[0]===vt);return n.find(e=>e.default)??n.find(({lang:e})=>e===navigator.language)??n[0]}var Wt=()=>Z("speech")==="on";function bt(t){window.speechSynthesis?.cancel();let n=Wt()&&t&&ln();n&&speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(t),{voice:n,lang:n.lang}))}var ge="";function ye(){if(!Wt())return;let t=I(),n=t?Mo(t):"",e=t?`${t.phase} ${n&&t.turn} ${n}`:"";e!==ge&&bt(n),ge=e}function Mo(t){let{table:n,me:e}=t;if(!n||t.paused)return"";if(n.outcome)return on(t,n.outcome);let o=x(t,e.id)?.name;return e.shared?.handing_over?O(t)?a("shared.pass",{name:o}):"":st(t)?a("turn.call"):O(t)?Mt(t,e.id,Oo(t,n)):""}function Oo({room:t,me:n},e){if(!e.color)return a("pick.color");if(e.run)return a("turn.run",{number:e.top[1]});if(n.drawn)return a(Bo(t.rules)?"turn.forced":"turn.drawn");if(!e.penalty)return a("spoken.turn");let o=n.moves?.includes("challenge")?"turn.challenge":t.rules.stacking?"turn.stack":"turn.take";return a(o,{count:e.penalty})}var Bo=t=>(t.force_play||t.draw==="until_playable")&&!t.plain_finish;function cn(t,n){V(t,n?"on":"off"),y()}function Dt(t){let n=e=>{cn("speech",e),bt(t)};return R("aid.speech",Wt(),n,ln()?{}:{about:a("aid.no_voice")})}var Ut=()=>R("aid.hints",Jt(),t=>cn("hints",t));function be(){let t=async n=>{cn("chime",n),await $n(),it()&&I()&&Nt("turn")};return R("aid.chime",it(),t)}var L=(t,n)=>l`<span class="example ${n??""}">${$(`card/${t}`)}${n&&b(n==="fits"?"check":"close")}</span>`,kt=(t,n)=>l`${t}${b("next")}${n}`,ke={"how.match":()=>kt([L("R7")],[L("R2","fits"),L("B7","fits"),L("G4","misfits")]),"how.draw":()=>l`${L("R7")}<i />${kt([L("G4","misfits"),L("Y1","misfits")],[L("back")])}`,"how.wild":()=>kt([L("W","fits")],[l`<span class="suits">${Object.values(St).map(t=>$(`suit/${t}`))}</span>`]),"how.call":()=>kt([L("B8","fits"),L("B3")],[l`<b class="uno">${a("play.uno")}</b>`]),"how.win":t=>kt([L("B3","fits")],[l`<span class="winners">${t&&k(t,!0)}${b("crown")}</span>`])};function xe({view:t}){let[n,e]=j("step",0),o=Object.keys(ke).filter(u=>u!=="how.call"||t.room.rules.uno_penalty!=="none"),s=Math.min(n,o.length-1),[r,c]=[a(o[s]),s===o.length-1];return N(()=>bt(r),[r]),l`<div key=${s} class="lesson" aria-hidden="true">${ke[o[s]](x(t,t.me.id))}</div>
    <p class="caption" role="status">${r}</p>
    <div class="steps">
      <button aria-label=${a("tutorial.back")} disabled=${s===0} onClick=${()=>e(s-1)}>${b("back")}</button>
      <span class="dots" aria-hidden="true">${o.map((u,i)=>l`<i class=${i===s?"here":""} />`)}</span>
      <button class="primary" aria-label=${a(c?"tutorial.done":"tutorial.next")}
        onClick=${c?M:()=>e(s+1)}>${b(c?"check":"next")}</button>
    </div>
    <div class="list">${Dt(r)}${Ut()}</div>`}function Te(){let[t]=B(!Z("tutorial"));return N(()=>V("tutorial","offered"),[]),l`<button class="row offer ${t?"first":""}" aria-haspopup="dialog" onClick=${()=>y({sheet:"tutorial"})}>
    ${t?$("preset/junior"):b("help")}${a("sheet.tutorial")}</button>`}function Ce({view:t}){let{room:n}=t,e=G(t).some(({name:o,avatar:s})=>o.startsWith(a(`animal.${s}`)));return l`<main class="page" tabindex="-1">
    <div class="scroll lobby">
      <div class="crest">${$("logo")}</div>
      <${Eo} view=${t} />
      <${Te} />
      <div class="tiles">
        ${_e("invite",n.code,a("invite.about"))}
        ${_e("rules",Zt(n),Wn(t))}
      </div>
      <${wt} view=${t}>
        <div class="menu">${e&&Lo()}${jt()}</div>
        ${Et(t)}
        ${t.me.shared&&Gt(t.me.shared)}
      <//>
    </div>
    <footer>${_(t)?Ao(t):l`<p class="waiting" role="status">${wo(t)}</p>`}</footer>
  </main>`}function Lo(){return l`<button key="name" class="row wide" aria-haspopup="dialog" onClick=${()=>y({sheet:"name"})}>
    ${b("name")}${a("sheet.name")}</button>`}function _e(t,n,e){return l`<button class="tile ${t}" aria-label=${a(`sheet.${t}`)} aria-describedby=${t}
    aria-haspopup="dialog" onClick=${()=>y({sheet:t})}>
    <span class="label">${b(t)}${a(`sheet.${t}`)}</span>
    <span id=${t}><b translate=${t!=="invite"}>${n}</b> <small>${e}</small></span>
  </button>`}function Ao(t){let n=t.room.players.length<t.choices.min_seats;return l`${n&&l`<p class="small">${a("refusal.too_few_players")}</p>`}
    ${It(t)}
    <button key="start" class="primary" disabled=${n} onClick=${()=>f("start")}>${a("lobby.start")}</button>`}function wo(t){let n=x(t,t.room.host);return t.me.seat===void 0?nt(t):n?a("lobby.waiting",{name:n.name}):a("lock.settling")}var Io=500;function Eo({view:t}){let{lengths:n,rules:e,minutes:o}=t.room,s=n.find(m=>m.target===e.target&&m.minutes===o);if(!s)return null;let r=l`<h2 id="length">${a("length.title")}</h2>`,c=m=>m.minutes?"":a("length.about",{count:m.estimate});if(!_(t))return l`<section class="length"><div class="heading">${r}
      <p><b>${$t(t,s)}</b> <small>${c(s)}</small></p></div></section>`;let u=W(t)&&!o?e.target:Io,i=n.filter(m=>m.minutes||[0,u].includes(m.target)),p=m=>{let{target:d,minutes:g}=m,S=g?"length.unit":d?"length.points":"length.round",D=W(t,d)&&a("length.or_points",{count:d});return l`<label class="preset">
      <input type="radio" name="length" checked=${m===s}
        onClick=${()=>f("set_rules",{options:{target:d},minutes:g})}
        aria-label=${[$t(t,m),c(m)].filter(Boolean).join(", ")} />
      <span aria-hidden="true"><b>${g||d||1}</b> <small>${a(S)}</small>
        <small class="estimate">${g?D:a("length.short",{count:m.estimate})}</small></span></label>`};return l`<section class="length">
    <div class="heading">${r}</div>
    <div class="chips" role="radiogroup" aria-labelledby="length">${i.map(p)}</div>
  </section>`}function Po({view:t}){let[n]=t.me.claims??[],e=x(t,n);if(!e)return Ro(t)??l`<${No} view=${t} />`;let o=s=>()=>f("answer_claim",{player:n,approve:s});return l`<aside class="claim" key=${n}>
    <p role="status">${a(A(t,n)?"claim.move":"claim.question",{name:e.name})}</p>
    <button onClick=${o(!1)}>${a("claim.deny")}</button>
    <button class="primary" onClick=${o(!0)}>${a("claim.allow")}</button>
  </aside>`}function Ro(t){let n=x(t,t.me.claim)?.name;return n===void 0?null:l`<aside class="claim" key="own">
    <p role="status"><b>${a("claim.asked",{name:n})}</b> <small>${_n(t)}</small></p>
    <button onClick=${()=>hn()}>${a("cancel")}</button>
  </aside>`}function No({view:t}){let n=(t.me.taken??[]).map(c=>`${t.room.code} ${c}`),e=(fn("moved")??[]).filter(c=>n.includes(c)),o=n.findIndex(c=>!e.includes(c)),s=x(t,t.me.taken?.[o]);if(!s)return null;let r=()=>{dn("moved",[...e,n[o]]),y()};return l`<aside class="claim" key=${n[o]}>
    <p role="status">${a("told.moved",{name:s.name})}</p>
    <button onClick=${r}>${a("told.ok")}</button>
    ${Sn(s,()=>Ot(s,!0))}
  </aside>`}function un(t,n,e){M(),f(t,n,e)}var Ho={menu:jo,rules:Dn,players:({view:t})=>l`<${wt} view=${t} />${_(t)&&l`<h3>${a("lobby.bots")}</h3>${It(t)}`}`,invite:Do,add_player:he,react:Ft(Fo),name:Ft(Uo),leave:Ft(Wo),tutorial:xe,tally:Yn,end:Go,new_match:({view:t})=>l`${Se(t)}${ve("new_match",()=>f("rematch"))}`};function jo({view:t}){let n=_(t)&&t.table&&t.phase!=="match_over",e=(s,r)=>l`<button class="row" onClick=${()=>y({sheet:s})}>${b(r)}${a(`sheet.${s}`)}</button>`,o=l`<button class="row" onClick=${()=>un("pause")}>${b("pause")}${a("menu.pause")}</button>`;return l`<div class="menu">
      ${t.table&&[e("rules","rules"),e("players","players"),e("invite","invite")]}${e("tutorial","help")}
      ${n&&!t.paused&&o}${n&&e("end","end")}
      ${e("name","name")}${e("leave","leave")}
      ${t.room.tally.length>0&&e("tally","crown")}${jt()}
    </div>
    ${t.table&&Et(t)}
    <div class="list">${be()}${Dt(a("aid.speech"))}${Ut()}</div>
    ${t.table&&t.me.shared&&Gt(t.me.shared)}
    ${Ln()}`}var Se=t=>t.table&&l`<${Pt} view=${t} table=${t.table} />`;function Go({view:t}){if(t.phase!=="playing"&&t.phase!=="round_over")return null;let n=t.phase==="playing"&&(t.table?.last_round||!t.room.rules.target),e=l`<button class="primary" onClick=${()=>un("finish")}>${a("finish.button")}</button>`;return l`${Se(t)}
    <p>${a(n?"finish.already":`finish.${t.phase}`)} ${a("confirm.end_match.about")}</p>
    <${ft} onCancel=${M}>${!n&&e}${Me("end_match",()=>f("end_match"))}<//>`}function Fo({view:t,player:n}){let e=o=>l`<button onClick=${()=>un("react",{reaction:o},n.id)}>
      ${$(`reaction/${o}`)}${a(`reaction.${o}`)}</button>`;return l`<div class="reactions">${t.choices.reactions.map(e)}</div>`}function Wo({view:t,player:n}){let e=t.me.shared&&a("shared.leave",{name:n.name});return ve("leave",()=>tt(n.id),e)}function ve(t,n,e=a(`confirm.${t}.about`)){return l`<p>${e}</p><${ft} onCancel=${M}>${Me(t,n)}<//>`}function Me(t,n){return l`<button class="danger" onClick=${()=>{M(),n()}}>${a(`confirm.${t}`)}</button>`}function Do({view:t}){let[n,e]=B(null);if(N(()=>{gn("invite").then(e)},[]),!n)return l`<div class="invitation"><div class="qr" /></div>`;if(!n.ok)return l`<p class="problem" role="alert">${a(`refusal.${n.reason}`)}</p>`;let o=n.modules.length,s=n.modules.flatMap((r,c)=>[...r].map((u,i)=>+u?`M${i} ${c}h1v1h-1z`:""));return l`<div class="invitation">
    <svg class="qr" viewBox="0 0 ${o} ${o}" role="img" aria-label=${a("invite.code")}>
      <path d=${s.join("")} /></svg>
    <p>${a(t.room.closed?"refusal.room_closed":"invite.hint")} <b translate=${!1}>${n.url.replace("http://","")}</b></p>
  </div>
  <div class="menu">${qo(t)}</div>`}function Uo({view:t,player:n}){let[e,o]=j(`name ${n.id}`,n.name),[s,r]=B(null),c=async p=>{if(p.preventDefault(),e===n.name)return M();let m=await yn("set_name",{name:e},n.id);if(!m.ok)return r(m.reason);t.me.shared||V("name",e),M()},u=async p=>{(await f("set_avatar",{avatar:p},n.id)).ok&&!t.me.shared&&V("avatar",`${p}`)},i=Bn(t,n.avatar,u);return t.room.nicknames?i:l`<form class="rename" onSubmit=${c}>
    <${On} name=${e} onInput=${p=>o(p.currentTarget.value)} />
    ${i}${Lt(s)}
    <button class="primary">${a("name.save")}</button>
  </form>`}function qo(t){let n=vn(t);return l`<a class="row wide" href=${n} target="_blank" rel="noopener">${b("screen")}
    <span class="grow"><b>${a("menu.table")}</b> <small translate=${!1}>${location.host}${n}</small></span></a>`}function Xl(){for(let t of[ye,Jn,An,Zn])mn.addEventListener("change",t);for(let t of["pointerdown","click"])addEventListener(t,Qn,!0);window.speechSynthesis?.addEventListener?.("voiceschanged",()=>y())}function Ql(t){let{table:n}=t;return n?n.outcome?l`<${qn} view=${t} table=${n} outcome=${n.outcome} />`:l`<${$e} view=${t} table=${n} />`:l`<${Ce} view=${t} />`}export{Po as ClaimQuestion,Ho as SHEETS,Ql as playerScreen,Xl as startListening};
